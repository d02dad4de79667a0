"""The findings' part of the report."""

from annotator.analysis.findings.summary import Findings
from annotator.reports.findings.corrected import corrected_section
from annotator.reports.findings.loops import loops_section
from annotator.reports.findings.risk_map import risk_map_section
from annotator.reports.findings.risk_space import replicates_section, risk_space_section
from annotator.reports.findings.trajectories import trajectories_section
from annotator.reports.findings.user_state import user_state_section
from annotator.reports.sections import Section


def findings_sections(findings: Findings) -> list[Section]:
    return [
        risk_map_section(findings.risk_map),
        risk_space_section(findings.corpus, findings.risk_space),
        replicates_section(findings.corpus, findings.replicates),
        trajectories_section(findings.trajectories),
        loops_section(findings.loops),
        corrected_section(findings.corrections),
        user_state_section(findings.user_state),
    ]
