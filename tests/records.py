"""Refresh the records of some scenes: golden digests, question keys, examples, catalogue pages and audits.

python tests/records.py charts/table               one scene
python tests/records.py charts games --workers 2   two domains
python tests/records.py --no-audit                 every scene, without the slow part

An audit that is current is not run again, and each is written as it ends, so an interrupted run can be repeated.
"""

import argparse
import sys
from concurrent.futures import as_completed

import audit_record
import examples_page
import generated_docs
import golden
import question_record
from scene_folders import read_entries, record_path, tasks_by_scene, write_entries, write_text

from trace_tasks_tools.pool import process_pool


def refresh_scene(scene):
    """Write all but the audits, and return each task's stamp. A scene that is refused is left as it was."""
    entries, sections, stamps = {}, [], {}
    for task_id in tasks_by_scene()[scene]:
        if question_record.moved(task_id):
            raise golden.Refused(f"Questions of {task_id} changed their keys. Restore meaning() and family().")
        rows = golden.GoldenRows(task_id)
        entries[task_id], stamps[task_id] = rows.entry, audit_record.stamp(rows)
        sections.append(examples_page.section(rows))
    write_entries(scene, golden.RECORD, golden.updated(read_entries(scene, golden.RECORD), entries))
    for task_id in entries:
        question_record.add_missing(task_id)
    write_text(record_path(scene, examples_page.RECORD), examples_page.page(scene, sections))
    write_text(*generated_docs.catalogue_of(scene))
    return stamps


def _stamps_or_refusal(scene):
    try:
        return refresh_scene(scene), None
    except golden.Refused as refusal:
        return {}, str(refusal)


def _as_they_finish(work, jobs, workers):
    """Each job with its result."""
    if workers == 1:
        yield from ((job, work(job)) for job in jobs)
        return
    with process_pool(workers) as (executor, _):
        pending = {executor.submit(work, job): job for job in jobs}
        yield from ((pending[future], future.result()) for future in as_completed(pending))


def refresh(scenes, workers, *, audits):
    """Refresh the scenes, and return what is wrong with them."""
    stamps, problems = {}, []
    for scene, (scene_stamps, refusal) in _as_they_finish(_stamps_or_refusal, scenes, workers):
        stamps |= scene_stamps
        problems += [refusal] if refusal else []
        print(f"{scene}: {refusal or 'recorded'}", flush=True)
    write_text(*generated_docs.index())

    due = [task_id for task_id, stamp in stamps.items() if audit_record.fault(audit_record.recorded(task_id), stamp)]
    print(f"Audits due: {len(due)} of {len(stamps)}.", flush=True)
    if audits:
        for done, (task_id, found) in enumerate(_as_they_finish(audit_record.findings, due, workers), 1):
            audit_record.record(task_id, stamps[task_id], found)
            failures = [f"{task_id}: {failure}" for failure in found["failures"]]
            problems += failures
            print(f"[{done}/{len(due)}]", "\n".join(failures) or f"{task_id}: passed", flush=True)
        write_text(*generated_docs.audit_page())
    return problems


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="DOMAIN[/SCENE]", help="default: every scene")
    parser.add_argument("--workers", type=int, default=1, help="processes (default 1)")
    parser.add_argument("--no-audit", action="store_true", help="leave the audit records as they are")
    args = parser.parse_args(arguments)
    if args.workers < 1:
        parser.error("--workers must be 1 or more.")
    known, scenes = list(tasks_by_scene()), []
    for name in args.names:
        named = [scene for scene in known if name.rstrip("/") in (scene, scene.partition("/")[0])]
        if not named:
            parser.error(f"There is no domain or scene {name!r}. The scenes are: {', '.join(known)}.")
        scenes += named
    problems = refresh(list(dict.fromkeys(scenes or known)), args.workers, audits=not args.no_audit)
    for problem in problems:
        print(problem, file=sys.stderr)
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main())
