"""The same three rows, as different programs print them."""

import numpy as np
import openpyxl
import pytest

from engine.checking.check import check_run
from engine.checking.reading import (
    file_looks_like_run,
    looks_like_run,
    read_run,
    run_from_array,
    run_from_text,
)
from engine.errors import InputError
from tests.samples import document_of

DOCUMENT = document_of([[1, 3, 1], [5, 8, 0], [-5, -2, 0]], rate=0.5)
ROWS = [[0.5, 1.5, 0.5], [-2, -2.5, 0], [0.5, -1.5, -0.5]]
EACH_ROW = {
    "csv": "{0},{1},{2}",
    "quoted": '"{0}","{1}","{2}"',
    "tabs": "{0}\t{1}\t{2}",
    "savetxt": "{0:.18e} {1:.18e} {2:.18e}",
    "list": "[{0}, {1}, {2}]",
    "scalars": "[np.float64({0}), np.float64({1}), np.float64({2})]",
    "pair": "(array([{0}, {1}]), np.float64({2}))",
    "float32": "array([{0}, {1}, {2}], dtype=float32)",
    "torch": "tensor([{0:.4f}, {1:.4f}], requires_grad=True) tensor({2}, grad_fn=<SubBackward0>)",
    "parameter": "Parameter containing:\ntensor([[{0}, {1}]], device='cuda:0')\ntensor([{2}])",
    "named": "w = [{0} {1}] b = {2}",
    "bias first": "b={2} w=[{0}, {1}]",
    "one by one": "w1 = {0}\nw2 = {1}\nb = {2}",
    "indexed": "w[0]={2} w[1]={0} w[2]={1}",
    "from zero, with b": "w0: {0}, w1: {1}, bias: {2}",
    "subscripts": "θ₀ = {2}, θ₁ = {0}, θ₂ = {1}",
    "step": "step {n}: [{0} {1} {2}]",
    "weights after": "Weights after step {n}: [{0} {1} {2}]",
    "step of": "Step {n}/3 - loss: 0.69 - [{0}, {1}, {2}]",
    "step from 0": "{i} {0} {1} {2}",
    "loss last": "{n},{0},{1},{2},0.693",
    "two counters": "epoch 0, i {i}, x=[9, 9], score=-1.5 -> w=[{0}, {1}], b={2}",
    "block": "Iteration {n}\n  weights: [{0} {1}]\n  bias: {2}\n  accuracy: 66.7%\n",
    "wrapped": "[{0} {1}\n {2}]",
    "column": "[[{0}]\n [{1}]\n [{2}]]",
    "json": '{{"step": {n}, "weights": [{0}, {1}], "bias": {2}, "loss": 0.25}}',
    "r": "[1] {0} {1} {2}",
    "r wrapped": "[1] {0} {1}\n[3] {2}",
    "r paste": '[1] "step {n} w: {0} {1} b: {2}"',
    "octave": "w =\n\n   {0:.4f}   {1:.4f}\n\nb = {2}",
    "octave column": "w =\n\n   {0}\n   {1}\n   {2}\n",
    "java": "Weights: [{0:.3E}, {1:.3E}] Bias: {2}",
    "spanish": "Paso {n}: pesos = [{0}, {1}], sesgo = {2}",
    "chinese": "第{n}步：权重 [{0}, {1}] 偏置 {2}",
    "loss in brackets": "{n} {0} {1} {2} (0.693)",
    "step in brackets": "({n}) {0} {1} {2}",
    "logged": "2026-08-10 09:15:0{n},123 INFO [{0}, {1}, {2}]",
    "coloured": "\x1b[1;32mstep {n}\x1b[0m: w = [{0}, {1}], b = {2}",
    "own names": "price: {0} rating: {1} bias: {2}",
}
HEADED = {
    "w1,w2,b": "{0},{1},{2}",
    "w_2;w_1;Bias": "{1};{0};{2}",
    "# step w0 w1 w2": "{n} {2} {0} {1}",
    ",w1,w2,b,loss": "{i},{0},{1},{2},0.3",
    '"","intercept","price","rating"': '"{n}",{2},{0},{1}',
    "    w1   w2    b": "{i}  {0}  {1}  {2}",
    "0,1,2": "{0:.1f},{1:.1f},{2:.1f}",
    "     [,1] [,2] [,3]": "[{n},] {0} {1} {2}",
    "step,point,label,w1,w2,b": "{n},{n},Yes,{0},{1},{2}",
    "| step | w₁ | w₂ | b |\n|---|---|---|---|": "| {n} | {0} | {1} | {2} |",
    "$ python3 hw1.py\nLoaded 3 points": "{0} {1} {2}",
}
WHOLE = [
    "0.5 1.5 0.5\na.py:3: RuntimeWarning: overflow\n  return 1 / (1 + e)\n-2 -2.5 0\n.5 -1.5 -.5",
    str(ROWS),
    str(np.array(ROWS)),
    f"Out[7]: {np.array(ROWS)!r}",
    f"history = {[np.array(row) for row in ROWS]}",
    "0,5;1,5;0,5\r\n-2;-2,5;0\r\n0,5;-1,5;-0,5\r\n",
    "[0,50, 1,50, 0,50]\n[−2,00, −2,50, 0,00]\n[0,50, −1,50, −0,50]",
    "0.5,1.5,0.5\n(2.0),(2.5),0\n0.5,(1.5),(0.5)",
    "0.5 1.5 0.5\n(2) (2.5) 0\n0.5 (1.5) (0.5)",
    "w1\tw2\tb\n 0.50 \t 1.50 \t 0.50 \n (2.00)\t (2.50)\t 0.00 \n 0.50 \t (1.50)\t (0.50)",
    "0,5;1,5;0,5\n(2,0);(2,5);0\n0,5;(1,5);(0,5)",
    '"0,5","1,5","0,5"\n"2,0-","2,5-",0\n"0,5","1,5-","0,5-"',
    "0.5,1.5,0.5\n2-,2.5-,0\n0.5,1.5-,0.5-",
    "50%,150%,50%\n-200%,-250%,0%\n50%,-150%,-50%",
    "(0.5) (1.5) (0.5)\n(-2) (-2.5) (0)\n(0.5) (-1.5) (-0.5)",
    "(0.5,1.5,0.5)\n(-2,-2.5,0)\n(0.5,-1.5,-0.5)",
    "sep=;\n０．５;1.5;0.5\n–2;–2.5;0\n0.5;–1.5;–0.5",
    "Exported,2026-08-10\n0.5,1.5,0.5\n-2,-2.5,0\n0.5,-1.5,-0.5",
    "w =\n 1.0e+02 *\n 0.0050 0.0150 0.0050\nw =\n -2 -2.5 0\nw =\n 0.5 -1.5 -0.5\n",
]


def printed(form):
    return "\n".join(form.format(*row, i=i, n=i + 1) for i, row in enumerate(ROWS))


TEXTS = {name: printed(form) for name, form in EACH_ROW.items()}
TEXTS |= {header: f"{header}\n{printed(form)}" for header, form in HEADED.items()}
TEXTS |= {f"whole {turn}": text for turn, text in enumerate(WHOLE)}


def assert_reads_right(run):
    found = check_run(DOCUMENT, run)
    assert (found.weights.tolist(), found.steps.tolist()) == (ROWS, [1, 2, 3])
    assert found.message == "All 3 steps match the rule."


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_printed_rows_are_read(text):
    assert_reads_right(run_from_text(text))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_are_read_in_their_encoding(encoding, tmp_path):
    (path := tmp_path / "run.txt").write_text(TEXTS["subscripts"], encoding, newline="\r\n")
    assert file_looks_like_run(path)
    assert_reads_right(read_run(path))


@pytest.mark.parametrize(
    "text",
    [
        '"1,234.5",2,(0.75)\n3.5,4,(0.25)',
        "1.234,5;2;0,75-\n3,5;4;0,25-",
        "1\xa0234,5\t2\t(0,75)\n3,5\t4\t(0,25)",
    ],
)
def test_a_sheet_may_have_thousands_and_a_weight_that_is_always_negative(text):
    assert run_from_text(text).numbers.tolist() == [[1234.5, 2, -0.75], [3.5, 4, -0.25]]


@pytest.mark.parametrize("text", ["(1,2) 3\n(4,5) 6", "(1, 2)\t3\n(4, 5)\t6", "(1,2,3)\n(4,5,6)"])
def test_a_tuple_is_not_negative(text):
    assert run_from_text(text).numbers.tolist() == [[1, 2, 3], [4, 5, 6]]


@pytest.mark.parametrize("text", ["1- 10,200,300\n2- 11,210,310", "(1) 10 200 300\n(2) 11 210 310"])
def test_a_count_of_steps_is_not_negative_and_a_list_is_not_millions(text):
    assert run_from_text(text).numbers.tolist() == [[1, 10, 200, 300], [2, 11, 210, 310]]


def test_a_workbook_may_begin_with_notes(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Handed in on", "2026/08/10"])
    sheet = book.create_sheet()
    for row in [["w1", "w2", "b"], *ROWS]:
        sheet.append(row)
    book.save(tmp_path / "run.xlsx")
    assert_reads_right(read_run(tmp_path / "run.xlsx"))


def test_arrays_are_read(tmp_path):
    np.save(tmp_path / "run.npy", np.float32(ROWS))
    assert_reads_right(read_run(tmp_path / "run.npy"))
    assert_reads_right(run_from_array([(np.array(row[:2]), row[2]) for row in ROWS]))
    assert_reads_right(run_from_array(np.array(ROWS)[:, :, None]))
    turned = np.c_[[9, 9, 9], np.roll(ROWS, 1, axis=1)]
    assert_reads_right(run_from_array(turned, ["loss", "theta0", "theta1", "theta2"]))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "No weights"),
        ("Traceback (most recent call last)", "No weights"),
        ("epoch 1 loss 0.6\nepoch 2 loss 0.5", "No weights"),
        ("1,2,3\n4,5\n6,7,8\n1,1,1", "Line 2"),
        ("1,2,3\n4,5,6\n7\n6,7,8\n1,1,1", "Line 3"),
        ("w1,w2,b\n1,2,3\n4,,6\n6,7,8", "Line 3"),
        ("w1,w2,b\n1,2,3\n4,oops,6\n6,7,8", "Line 3"),
        ("w1,w2,b\n,2,3\n4,5,6\n6,7,8", "Line 2"),
        ("w1,w2,b\n1,2,3\n4,5,6\n,7,8", "Line 4"),
        ("step,w1,w2,b\n1,#DIV/0!,2,3\n2,4,5,6\n3,6,7,8", "Line 2"),
        ("n/a,2,3\n4,5,6\n6,7,8", "Line 1"),
        ("1 2 (0.75)\n2 3 (1.5)", r"“\(0.75\)” may be a negative"),
        ("1\n2\n3", "needs 3"),
        ("0,0,0", "only the start"),
        ("1" * 500 + " 2 3", "too long"),
        ("step,w1,w2,b\n1,0.5,1.5,0.5\n99999999999,1,1,1", "a million steps"),
        (str(np.ones((2000, 3))), "left out"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_run_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        check_run(DOCUMENT, run_from_text(text))


@pytest.mark.parametrize(
    ("text", "is_run"),
    [
        (TEXTS["w1,w2,b"], True),
        (TEXTS["pair"], True),
        (TEXTS["octave"], True),
        ("0 0 0\n2 3 1\n-3 -5 0\n-3 -5 0", True),
        ("0 0 0\n0.1 0.2 0.01\n0.15 0.3 0.02", True),
        ("0,0,0\n0,1,1\n1,0,1\n1,1,0", False),
        ("0,0,0\n1,1,0\n5,5,1\n6,5,1\n9,0,2\n9,1,2", False),
        ("height,weight,sex\n170,65,1\n160,55,0\n180,80,1", False),
        ("a,b,label\n1,2,0\n3,4,1\n5,6,1", False),
        ("i,a,b\n1,2,0\n2,4,1\n3,6,1", False),
        ("weight,b,label\n1,2,0\n3,4,1\n5,6,1", False),
        ("[[1, 2, 0], [3, 4, 1], [5, 6, 1]]", False),
        ("x,y\n0,0\n1,2\n2,4", False),
    ],
)
def test_a_run_is_told_from_points(text, is_run):
    assert looks_like_run(text) is is_run
