"""The parts of delivery that can be checked without building a bundle."""

import ast
import json
import plistlib
import re
import shutil
import subprocess
import sys
import tomllib
from xml.etree import ElementTree

import pytest
from PIL import Image

from engine.files import documents
from engine.lessons import lesson
from gui.commands.shortcut import FILE_TYPES, save_icon
from resources.packaging import ROOT, contents, linux, macos, notices, smoke, windows

SUFFIXES = {documents.SUFFIX, lesson.SUFFIX}
SOURCES = [path for package in ("gui", "engine") for path in (ROOT / package).rglob("*.py")]


def test_the_app_loads_without_the_modules_that_bundles_leave_out():
    modules = sorted(contents.own_modules())
    assert {"gui.views.landscape", "gui.cli.api"} < set(modules)
    program = (
        f"import sys; sys.modules.update(dict.fromkeys({contents.UNUSED_MODULES}))\n"
        f"import chardet, clevercsv, contourpy, python_calamine, {', '.join(modules)}"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_every_part_of_qt_that_the_app_imports_is_bundled():
    nodes = (node for path in SOURCES for node in ast.walk(ast.parse(path.read_bytes())))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    parts = [name.removeprefix("PySide6.Qt") for name in modules if name.startswith("PySide6.")]
    assert "Widgets" in parts
    assert [part for part in parts if not contents.is_used(f"PySide6/Qt6{part}.dll")] == []


@pytest.mark.parametrize(
    "form",
    [
        "PySide6/Qt/lib/libQt6{}.so.6",
        "PySide6\\Qt6{}.dll",
        "PySide6/Qt/lib/Qt{0}.framework/Versions/A/Qt{0}",
        "PySide6/Qt/lib/Qt{}.framework/Resources",
        "Qt{}",
    ],
)
def test_qt_libraries_are_known_on_every_system(form):
    assert contents.is_used(form.format("Gui"))
    assert not contents.is_used(form.format("Quick"))


@pytest.mark.parametrize(
    ("place", "used"),
    [
        ("PySide6/Qt/plugins/platforms/libqxcb.so", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6\\plugins\\platforms\\qwindows.dll", True),
        ("PySide6\\plugins\\platforms\\qoffscreen.dll", True),
        ("PySide6\\QtCore.pyd", True),
        ("resources/lessons/01-A-quick-tour.lesson", True),
        ("boundary_lab-1.0.0.dist-info/METADATA", True),
        ("boundary_lab-1.0.0.dist-info/direct_url.json", False),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6\\translations\\qtbase_de.qm", False),
        ("PySide6\\translations\\qtbase_zh_CN.qm", True),
        ("PySide6/Qt/translations/qt_help_es.qm", False),
        ("ucrtbase.dll", False),
    ],
)
def test_what_is_kept(place, used):
    assert contents.is_used(place) == used


def test_links_are_kept_only_when_asked_for():
    file, link = ("lib/a.so", "/a.so", "BINARY"), ("a.so", "lib/a.so", "SYMLINK")
    assert contents.trimmed([file, link], with_links=False) == [file]
    assert contents.trimmed([file, link], with_links=True) == [file, link]


def test_every_dependency_has_a_notice():
    texts = {p.name: notices.package_notice(p) for p in notices.requirements_of("boundary-lab")}
    assert "Redistribution and use" in texts["numpy"]
    assert "Lesser General Public" in texts["shiboken6"]
    assert "regex" in texts and "pytest" not in texts


def test_libraries_from_conda_bring_their_licences_or_stop_the_build(tmp_path):
    (tmp_path / "conda-meta").mkdir()
    for name in "libffi", "tk":
        record = {"name": name, "version": "3", "files": [f"Library/bin/{name}.dll"]}
        (tmp_path / f"conda-meta/{name}.json").write_text(json.dumps(record))
    bundled = [("libffi.dll", str(tmp_path / "Library/bin/libffi.dll"), "BINARY")]
    with pytest.raises(SystemExit, match="libffi comes with no licence"):
        notices.conda_notices(bundled, tmp_path)
    (tmp_path / "licences/libffi").mkdir(parents=True)
    (tmp_path / "licences/libffi/LICENSE").write_text("Terms")
    assert notices.conda_notices(bundled, tmp_path) == {"libffi": "libffi 3\n\nTerms"}


def test_the_uninstallers_list_empties_each_folder_before_it_comes_to_it(tmp_path):
    for file in "a/b/c.dll", "a/b.txt", "a b/d", "e.exe":
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).touch()
    for line in windows.listing(tmp_path).splitlines():
        path = tmp_path.joinpath(*line.split("\\"))
        path.rmdir() if path.is_dir() else path.unlink()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["icon.png", "icon.ico", "icon.icns"])
def test_the_icon_is_a_blue_circle_and_an_orange_triangle(name, tmp_path):
    save_icon(tmp_path / name, 256)
    with Image.open(tmp_path / name) as saved:
        assert saved.format.lower() == name.split(".")[1]
        image = saved.convert("RGBA").resize((100, 100))
    circle, triangle, corner = map(image.getpixel, [(33, 33), (68, 72), (0, 0)])
    assert circle[2] > 150 > circle[0] and triangle[0] > 150 > triangle[2] and corner[3] == 0


@pytest.mark.skipif(sys.platform != "linux", reason="lays out Linux folders")
def test_the_debian_package_joins_file_types_to_the_menu_entry(tmp_path):
    linux.lay_out_desktop_files(tmp_path)
    share = tmp_path / "usr/share"
    entry = (share / "applications/boundary-lab.desktop").read_text()
    types = ElementTree.parse(share / "mime/packages/boundary-lab.xml").getroot()
    assert {kind.find("{*}glob").get("pattern")[1:] for kind in types} == SUFFIXES
    assert all(f"{kind.get('type')};" in entry for kind in types)
    assert "Icon=boundary-lab\n" in entry and len(list(share.rglob("apps/boundary-lab.*"))) == 3
    program = tmp_path / "usr/lib/boundary-lab/boundary-lab"
    assert (tmp_path / "usr/bin/boundary-lab").resolve() == program


def test_the_macos_app_opens_the_types_that_it_declares():
    facts = plistlib.loads(plistlib.dumps(macos.app_facts()))
    declared = {
        kind["UTTypeIdentifier"]: kind["UTTypeTagSpecification"]["public.filename-extension"][0]
        for kind in facts["UTExportedTypeDeclarations"]
    }
    opened = [declared[kind["LSItemContentTypes"][0]] for kind in facts["CFBundleDocumentTypes"]]
    assert {f".{extension}" for extension in opened} == SUFFIXES
    assert opened == list(FILE_TYPES)


@pytest.mark.skipif(sys.platform != "linux", reason="stands a Linux command in for the app")
def test_the_smoke_test_fails_a_program_that_does_not_start():
    with pytest.raises(SystemExit, match="Failed"):
        smoke.main(ROOT / shutil.which("false"))


def test_the_workflow_tries_both_ends_of_what_we_declare():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    workflow = (ROOT / ".github/workflows/check.yml").read_text("utf-8")
    oldest, beyond = re.fullmatch(r">=3\.(\d+),<3\.(\d+)", project["requires-python"]).groups()
    assert f'python: ["3.{oldest}", "3.{int(beyond) - 1}"]' in workflow
    assert [need for need in project["dependencies"] if ">=" not in need] == []


@pytest.mark.skipif(not shutil.which("dpkg-deb"), reason="needs dpkg-deb")
def test_the_debian_packages_maintainer_has_the_builders_address(tmp_path, monkeypatch):
    monkeypatch.setenv("DEBEMAIL", "builder@example.org")
    monkeypatch.setattr(linux, "_libraries_needed", lambda tree, work: "libc6")
    (folder := tmp_path / "built").mkdir()
    package = linux.debian_package(folder, "Notices", "1.0", tmp_path, tmp_path)
    maintainer = subprocess.check_output(["dpkg-deb", "--field", package, "Maintainer"], text=True)
    assert maintainer == "The Boundary Lab contributors <builder@example.org>\n"
