"""Two curves against each other, coloured by core facies, over a classifier's probability map."""

from faciesqc.base.arrays import Bools
from faciesqc.classify.bayes import KernelBayes
from faciesqc.classify.classifier import Classifier
from faciesqc.classify.registry import CLASSIFIERS
from faciesqc.gui.docks.crossplot_canvas import CrossplotCanvas, Scene
from faciesqc.gui.docks.pictures import PictureView
from faciesqc.gui.docks.view import Choice
from faciesqc.gui.document import Document, Selection
from faciesqc.gui.widgets import label, tool_button
from faciesqc.study.pictures import Crossplot
from faciesqc.study.prepare import Prepared
from faciesqc.wells.families import family_of

DENSITIES, NO_MAP = "Kernel densities", "No map"
MAPS = {CLASSIFIERS[kind].title: kind for kind in ("network", "knn", "bayes", "trees")}
PAIRS = (("UMAA", "RHOMAA"), ("NPHI", "RHOB"))  # the first that is among the inputs is shown first


class CrossplotView(PictureView):
    def __init__(self, document: Document) -> None:
        super().__init__(document, "chart-scatter-plot")
        self.across = Choice("The curve along the bottom")
        self.up = Choice("The curve up the side")
        for choice in (self.across, self.up):
            choice.setMaximumWidth(self.fontMetrics().horizontalAdvance("RHOMAA") + 42)
        self.map = Choice("What is drawn beneath the points", [*MAPS, DENSITIES, NO_MAP], 10)
        self.subject = Choice("The facies whose probability is mapped", letters=8)
        self.canvas = CrossplotCanvas()
        self.triangle = tool_button(
            "triangle-outline",
            "Rhomaa against Umaa, with the mineral triangle. It needs density, neutron and PEF.",
            self._show_minerals,
        )
        save = tool_button("image-outline", "Save the plot as an image", self.canvas.save)
        pair = (self.up, label("vs", muted=True), self.across, self.triangle)
        self.add_bar(*pair, None, self.map, self.subject, save)
        self.body.addWidget(self.canvas, 1)
        self.body.addWidget(self.note)
        choices = (self.across, self.up, self.map, self.subject)
        self.follow(document.selection_changed, *(choice.activated for choice in choices))
        self.canvas.lassoed.connect(self._select)

    def refresh(self) -> None:
        study, legend = self.document.study, self.facies()
        self._offer_curves()
        self.subject.offer(
            ["All facies", *(e.name for e in legend)], ["", *(e.colour for e in legend)]
        )
        ground = self.map.currentText()
        classifier = None if ground == NO_MAP else self.classifier(MAPS.get(ground, "bayes"))
        curves = self.across.currentText(), self.up.currentText()
        scene = self.made(
            _scene, study.prepared, *curves, classifier, ground == DENSITIES, study.recipe.seed
        )
        if scene:
            facies = self.subject.currentIndex() - 1
            self.canvas.present(scene, legend, None if facies < 0 else facies)
            self.canvas.light(self._selected(scene.crossplot))
            self.note.setText(_note(scene, facies >= 0))

    def _offer_curves(self) -> None:
        curves = self.curves()
        lost = not {self.across.currentText(), self.up.currentText()} <= set(curves)
        self.across.offer(curves)
        self.up.offer(curves)
        self.triangle.setEnabled(self._named(PAIRS[0], curves) is not None)
        if lost:
            inputs = list(self.document.study.prepared.samples.curves)
            usual = filter(None, (self._named(pair, inputs) for pair in PAIRS))
            self._choose(next(usual, (curves * 2)[:2]))

    def _named(self, pair: tuple[str, str], curves: list[str]) -> list[str] | None:
        """Those of the curves that belong to a pair of families."""
        aliases = self.document.study.prepared.inputs.aliases
        names = {family.name: name for name in curves if (family := family_of(name, aliases))}
        return [names[family] for family in pair] if set(pair) <= names.keys() else None

    def _choose(self, curves: list[str]) -> None:
        for choice, name in zip((self.across, self.up), curves, strict=False):
            choice.setCurrentText(name)

    def _show_minerals(self) -> None:
        self._choose(self._named(PAIRS[0], self.curves()) or [])
        self.invalidate()

    def _selected(self, plot: Crossplot) -> Bools | None:
        selection = self.document.selection
        same = selection and (selection.samples.wells, len(selection.rows)) == (
            plot.samples.wells,
            len(plot.rows),
        )
        return selection.rows if selection and same else None

    def _select(self, rows: Bools | None) -> None:
        assert self.canvas.shown
        plot = self.canvas.shown.crossplot
        title = f"Lassoed on {plot.y.name} vs {plot.x.name}"
        self.document.select(None if rows is None else Selection(title, plot.samples, rows))


def _scene(
    prepared: Prepared, x: str, y: str, classifier: Classifier | None, densities: bool, seed: int
) -> Scene:
    plot = Crossplot.of(prepared, x, y)
    if densities and isinstance(classifier, KernelBayes):
        return Scene(plot, None, plot.density_contours(classifier))
    probabilities = plot.probability_map(classifier, seed) if classifier else None
    contours = [] if probabilities is None else plot.probability_contours(probabilities)
    return Scene(plot, probabilities, contours)


def _note(scene: Scene, one_facies: bool) -> str:
    plot = scene.crossplot
    count, kind = int(plot.rows.sum()), "cored samples" if plot.samples.scored.any() else "samples"
    if not count:
        return f"No {kind} have both {plot.x.name} and {plot.y.name}."
    drawn = sum(map(len, plot.drawn))
    note = f"{drawn:,} of {count:,} {kind} are drawn. " if drawn < count else f"{count:,} {kind}. "
    if scene.probabilities is not None:
        note += "The map is fitted to these two curves alone, with contours at 50%"
        note += ", 25% and 75% (dashed). " if one_facies else ". "
    elif scene.contours:
        note += "Contours hold 50% of each facies' combined density"
        note += ", and 90% (dashed). " if one_facies else ". "
    return note + "Drag round points to light up their depths. The wheel zooms."
