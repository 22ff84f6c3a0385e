"""`boundary-lab check`: compare a student's printed weights with the rule."""

import json
from argparse import Namespace

from engine.checking.check import check_run
from engine.checking.finding import Finding
from engine.checking.printed import PrintedRun
from engine.checking.reading import read_run
from engine.checking.report import finding_facts, finding_lines
from engine.document.document import Document
from engine.errors import InputError
from engine.files.opening import is_document
from engine.language import tr
from gui.cli.output import say
from gui.cli.setup import opened_by, steps_asked


def for_checking(options: Namespace, is_a_table: bool) -> Namespace:
    if options.best_fit:
        raise InputError(tr("--best-fit takes no steps, so there would be none to check."))
    # A student's code sees the table's own numbers, however large they are.
    if options.standardise is None and is_a_table:
        return Namespace(**vars(options) | {"standardise": False})
    return options


def finding_for(document: Document, run: PrintedRun, options: Namespace) -> Finding:
    return check_run(document, run, steps_asked(options, document))


def check(options: Namespace) -> int:
    if options.run.resolve() == options.file.resolve():
        raise InputError(tr("RUN is the file that holds points. Give your printed weights."))
    opened = opened_by(for_checking(options, not is_document(options.file)))
    finding = finding_for(opened.document, read_run(options.run), options)
    if options.json:
        say([json.dumps(finding_facts(finding) | {"remark": opened.remark}, allow_nan=False)])
    else:
        say([opened.remark, *finding_lines(finding)])
    return 0 if finding.matches else 1
