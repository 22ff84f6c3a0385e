"""The confusion matrix in a panel that is short of height."""

from gui.panel import counts
from gui.plotting import ink
from gui.theme.theme import theme
from tests.gui.window.test_improvising import present
from tests.samples import LI_HANG, document_of


def test_all_four_cells_take_the_same_form_at_any_height(app, monkeypatch):
    app.load(document_of(LI_HANG))
    matrix, written, forms = app.panel.counts, [], set()

    def record(painter, line, runs, look, size, *rest):
        written.append(size)
        return True

    monkeypatch.setattr(counts, "draw_runs", record)
    for height in range(matrix.minimumSizeHint().height(), matrix.maximumHeight()):
        matrix.resize(matrix.width(), height)
        matrix.grab()
        written.clear()
        matrix.grab()
        forms.add(written.count("big"))
    assert forms == {0, 4}


def test_the_names_keep_clear_of_their_cells_edges_on_a_small_projector(app):
    app.load(document_of(LI_HANG))
    present(app)
    for cell in app.panel.counts.cells.values():
        assert cell.width() - ink.width_of(cell.name, theme().font("small")) >= 10
