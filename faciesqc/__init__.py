"""Predict rock facies from well logs, and learn how far to trust the prediction.

study = faciesqc.load("logs", picks="core.csv").train()
print(study.results.verdict.headline)
faciesqc.write_run(study, "results")
"""

from importlib import import_module
from typing import TYPE_CHECKING

from faciesqc.base import VERSION as __version__

# Each name is imported when it is first used, which keeps the command line quick to start.
_HOMES = {
    "base.errors": ("Cancelled", "InputError"),
    "base.progress": ("watching",),
    "report.batch": ("apply",),
    "report.exports": ("write_discrete_las", "write_figures", "write_intervals"),
    "report.pdf": ("write_check_report", "write_report", "write_well_plot"),
    "report.run_folder": ("write_las", "write_predictions", "write_run"),
    "report.workbook": ("write_workbook",),
    "study.compare": ("compare",),
    "study.demo": ("demo_study",),
    "study.matrix_files": ("load_costs", "load_matrix", "save_matrix"),
    "study.opening": ("load",),
    "study.other_tool": ("check_table",),
    "study.project": ("open_project", "save_project"),
    "study.recipe_file": ("read_recipe", "save_recipe"),
    "study.search": ("search",),
    "study.study": ("Study",),
    "study.worth": ("curve_worth",),
}
__all__ = sorted(name for names in _HOMES.values() for name in names)

if TYPE_CHECKING:
    from faciesqc.base.errors import Cancelled, InputError
    from faciesqc.base.progress import watching
    from faciesqc.report.batch import apply
    from faciesqc.report.exports import write_discrete_las, write_figures, write_intervals
    from faciesqc.report.pdf import write_check_report, write_report, write_well_plot
    from faciesqc.report.run_folder import write_las, write_predictions, write_run
    from faciesqc.report.workbook import write_workbook
    from faciesqc.study.compare import compare
    from faciesqc.study.demo import demo_study
    from faciesqc.study.matrix_files import load_costs, load_matrix, save_matrix
    from faciesqc.study.opening import load
    from faciesqc.study.other_tool import check_table
    from faciesqc.study.project import open_project, save_project
    from faciesqc.study.recipe_file import read_recipe, save_recipe
    from faciesqc.study.search import search
    from faciesqc.study.study import Study
    from faciesqc.study.worth import curve_worth
else:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"faciesqc.{home}"), name)
        raise AttributeError(f"module 'faciesqc' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
