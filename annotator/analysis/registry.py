"""Every analysis. `statistics.csv` has their rows in this order."""

from annotator.analysis.analyses import Analysis
from annotator.analysis.categories import CATEGORIES
from annotator.analysis.ceiling import CEILING
from annotator.analysis.disagreement import DISAGREEMENTS
from annotator.analysis.discrimination import DISCRIMINATION
from annotator.analysis.expert_expert import EXPERT_EXPERT
from annotator.analysis.expert_judge import EXPERT_JUDGE
from annotator.analysis.failures import JUDGE_FAILURES
from annotator.analysis.findings.corrected import CORRECTED
from annotator.analysis.findings.correlations import CORRELATIONS
from annotator.analysis.findings.effects import EFFECTS
from annotator.analysis.findings.generations import GENERATIONS
from annotator.analysis.findings.loops import LOOPS
from annotator.analysis.findings.over_time import OVER_TIME
from annotator.analysis.findings.replicates import REPLICATES
from annotator.analysis.findings.risk_map import RISK_MAP
from annotator.analysis.findings.risk_space import RISK_SPACE
from annotator.analysis.findings.trajectories import TRAJECTORIES
from annotator.analysis.findings.user_state import USER_STATE
from annotator.analysis.flow import FLOW
from annotator.analysis.judges import JUDGES
from annotator.analysis.ranking import RANKING
from annotator.analysis.raters import RATERS
from annotator.analysis.subgroups import SCORE_BANDS, SUBGROUPS
from annotator.analysis.tuning import TUNING
from annotator.analysis.verdicts import GROUP_VERDICTS, VERDICTS
from annotator.analysis.warnings import WARNINGS

REGISTRY: tuple[Analysis[object], ...] = (
    EXPERT_EXPERT,
    EXPERT_JUDGE,
    CATEGORIES,
    CEILING,
    VERDICTS,
    GROUP_VERDICTS,
    SCORE_BANDS,
    SUBGROUPS,
    RANKING,
    DISCRIMINATION,
    JUDGES,
    TUNING,
    JUDGE_FAILURES,
    RATERS,
    DISAGREEMENTS,
    FLOW,
    WARNINGS,
    RISK_MAP,
    RISK_SPACE,
    EFFECTS,
    GENERATIONS,
    CORRELATIONS,
    REPLICATES,
    TRAJECTORIES,
    LOOPS,
    CORRECTED,
    USER_STATE,
    OVER_TIME,
)

_FINDINGS = REGISTRY[REGISTRY.index(RISK_MAP) :]
APART = (SCORE_BANDS, SUBGROUPS, RATERS, *_FINDINGS)
"""About half of the work, which the rest does not build on, and so another process can do."""

ANALYSES = {name: meaning for each in REGISTRY for name, meaning in each.names.items()}
STATISTICS = {name: meaning for each in REGISTRY for name, meaning in each.statistics.items()}
