"""The FrameNets of many languages in one Neo4j graph. Each name here is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from framelex.errors import EditConflict, FramelexError
    from framelex.jobs.alignment import align
    from framelex.jobs.checks import check
    from framelex.jobs.diffing import diff
    from framelex.jobs.evaluation import evaluate
    from framelex.jobs.exporting import export
    from framelex.jobs.frames.evaluation import evaluate_frames, evaluate_tagging
    from framelex.jobs.frames.selection import select_frames, selection_experiment
    from framelex.jobs.frames.tagging import ExplainingTagger, Tagger, tag
    from framelex.jobs.frames.training import train_frames
    from framelex.jobs.language.concordance import concordance
    from framelex.jobs.language.starting import new_resource
    from framelex.jobs.language.suggesting import Suggester, suggest_frames, suggest_lus
    from framelex.jobs.parallel import parallel
    from framelex.jobs.paraphrases.adding import add_paraphrase, import_paraphrases
    from framelex.jobs.paraphrases.checking import check_paraphrase
    from framelex.jobs.paraphrases.finding import count_paraphrased, find_paraphrased
    from framelex.jobs.paraphrases.polarity import polarities
    from framelex.jobs.paraphrases.proposing import evaluate_proposals, propose_paraphrases
    from framelex.jobs.reviewing import apply_decisions
    from framelex.jobs.schemas.classifying import SchemaClassifier
    from framelex.jobs.schemas.evaluation import cluster_schemas, evaluate_schemas
    from framelex.jobs.schemas.grounding import check_grounding, ground
    from framelex.jobs.schemas.training import train_schemas
    from framelex.jobs.sheets import apply_sheet
    from framelex.jobs.word2vec import align_word2vec
    from framelex.lexicon import Lexicon, connect
    from framelex.lexicon.backups.restoring import restore
    from framelex.lexicon.items import FE, LU, Frame, Link
    from framelex.lexicon.logins import Logins
    from framelex.loaders import read
    from framelex.loaders.published import fetch
    from framelex.reports.comparability import report
    from framelex.reports.site import export_site
    from framelex.reports.worksheets import export_proposals, export_sheet

__all__ = [
    "FE",
    "LU",
    "EditConflict",
    "ExplainingTagger",
    "Frame",
    "FramelexError",
    "Lexicon",
    "Link",
    "Logins",
    "SchemaClassifier",
    "Suggester",
    "Tagger",
    "add_paraphrase",
    "align",
    "align_word2vec",
    "apply_decisions",
    "apply_sheet",
    "check",
    "check_grounding",
    "check_paraphrase",
    "cluster_schemas",
    "concordance",
    "connect",
    "count_paraphrased",
    "diff",
    "evaluate",
    "evaluate_frames",
    "evaluate_proposals",
    "evaluate_schemas",
    "evaluate_tagging",
    "export",
    "export_proposals",
    "export_sheet",
    "export_site",
    "fetch",
    "find_paraphrased",
    "ground",
    "import_paraphrases",
    "new_resource",
    "parallel",
    "polarities",
    "propose_paraphrases",
    "read",
    "report",
    "restore",
    "select_frames",
    "selection_experiment",
    "suggest_frames",
    "suggest_lus",
    "tag",
    "train_frames",
    "train_schemas",
]

_MODULES = {
    "errors": ["EditConflict", "FramelexError"],
    "jobs.alignment": ["align"],
    "jobs.checks": ["check"],
    "jobs.diffing": ["diff"],
    "jobs.evaluation": ["evaluate"],
    "jobs.exporting": ["export"],
    "jobs.frames.evaluation": ["evaluate_frames", "evaluate_tagging"],
    "jobs.frames.selection": ["select_frames", "selection_experiment"],
    "jobs.frames.tagging": ["ExplainingTagger", "Tagger", "tag"],
    "jobs.frames.training": ["train_frames"],
    "jobs.language.concordance": ["concordance"],
    "jobs.language.starting": ["new_resource"],
    "jobs.language.suggesting": ["Suggester", "suggest_frames", "suggest_lus"],
    "jobs.parallel": ["parallel"],
    "jobs.paraphrases.adding": ["add_paraphrase", "import_paraphrases"],
    "jobs.paraphrases.checking": ["check_paraphrase"],
    "jobs.paraphrases.finding": ["count_paraphrased", "find_paraphrased"],
    "jobs.paraphrases.polarity": ["polarities"],
    "jobs.paraphrases.proposing": ["evaluate_proposals", "propose_paraphrases"],
    "jobs.schemas.classifying": ["SchemaClassifier"],
    "jobs.schemas.evaluation": ["cluster_schemas", "evaluate_schemas"],
    "jobs.schemas.grounding": ["check_grounding", "ground"],
    "jobs.schemas.training": ["train_schemas"],
    "jobs.reviewing": ["apply_decisions"],
    "jobs.sheets": ["apply_sheet"],
    "jobs.word2vec": ["align_word2vec"],
    "lexicon": ["Lexicon", "connect"],
    "lexicon.backups.restoring": ["restore"],
    "lexicon.items": ["FE", "LU", "Frame", "Link"],
    "lexicon.logins": ["Logins"],
    "loaders": ["read"],
    "loaders.published": ["fetch"],
    "reports.comparability": ["report"],
    "reports.site": ["export_site"],
    "reports.worksheets": ["export_proposals", "export_sheet"],
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"framelex.{module}"), name)
    raise AttributeError(f"module 'framelex' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
