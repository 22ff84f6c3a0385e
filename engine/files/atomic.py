"""Writing a file so that it is always the old one or the new one, whole."""

import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path

from engine.errors import InputError


def write_whole(path: Path, chunks: Iterable[str | bytes]) -> None:
    """Writes beside the file, forces it to the disk, and only then takes the file's place."""
    target = path.resolve()
    draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.tmp")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(0, "the file is read-only")
        try:
            with draft.open("xb") as file:
                for chunk in chunks:
                    file.write(chunk.encode() if isinstance(chunk, str) else chunk)
                file.flush()
                os.fsync(file.fileno())
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"“{path.name}” could not be saved: {reason(error)}.") from error


def reason(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return "it, or its folder or drive, is not there"
    words = error.strerror or str(error)
    return words[:1].lower() + words[1:]
