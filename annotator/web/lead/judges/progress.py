"""Jobs on a page: running ones with their progress, and how the last ones ended."""

import streamlit as st

from annotator.accounts.actors import Actor
from annotator.judging.jobs import Job, State, list_jobs, stop_job
from annotator.judging.plans import Kind
from annotator.store.database import Database
from annotator.web.display import attempt, plain

_REFRESH_SECONDS = 2


def show_jobs(db: Database, actor: Actor, *kinds: Kind) -> None:
    jobs = list_jobs(db, actor, *kinds, limit=10)
    running = [job.id for job in jobs if job.state is State.RUNNING]
    ended = [job for job in jobs if job.id not in running]
    # One container, so that the rest of the page keeps its place as jobs come and go.
    with st.container():
        if running:
            _follow(db, actor, kinds, running)
        elif ended:
            _show_ending(ended[0])
        if ended:
            with st.expander("Calls and cost of recent jobs"):
                for job in ended:
                    when = f"{job.started_at:%d %b %H:%M} UTC, {job.host}"
                    st.write(f"**{plain(_heading(job))}** · {plain(when)}")
                    st.caption(plain("\n".join([job.message, *job.usage.lines()])))


@st.fragment(run_every=_REFRESH_SECONDS)
def _follow(db: Database, actor: Actor, kinds: tuple[Kind, ...], running: list[int]) -> None:
    with attempt():
        jobs = [job for job in list_jobs(db, actor, *kinds) if job.id in running]
        if any(job.state is not State.RUNNING for job in jobs):
            st.rerun()
        for job in jobs:
            with st.container(border=True):
                bar, button = st.columns([6, 1], vertical_alignment="center")
                counted = f"{_heading(job)}, {job.done:,} of {job.total:,}"
                bar.progress(min(job.done / max(job.total, 1), 1.0), plain(counted))
                st.caption(plain(" ".join(job.usage.lines()[:2])))
                label = "Stopping…" if job.stop_asked else "Stop"
                if button.button(label, key=f"stop-{job.id}", disabled=job.stop_asked):
                    stop_job(db, actor, job.id)


def _show_ending(job: Job) -> None:
    advice = "What it had done is kept." if job.state is State.INTERRUPTED else job.message
    show = {State.FINISHED: st.success, State.FAILED: st.error}.get(job.state, st.warning)
    show(plain(f"{_heading(job)}. {advice}"))


def _heading(job: Job) -> str:
    return f"{job.title[:1].upper()}{job.title[1:]}: {job.state}"
