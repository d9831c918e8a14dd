"""Builds a table in its file, going on from whatever rows are sound."""

from pipsight_scoring.progress import Progress
from pipsight_scoring.solver.induction import tasks
from pipsight_scoring.solver.space import Space
from pipsight_scoring.solver.table_file import TableFile
from pipsight_scoring.solver.workers import runner


def build(space: Space, file: TableFile, workers: int, progress: Progress | None) -> None:
    if not file.has_size():
        file.create()
    sound = file.sound_rows()
    done, total = int(sound.sum()), len(sound)
    report = progress or (lambda done, total: None)
    report(done, total)
    with runner(space, file, workers) as run:
        for level in tasks(space):
            for solved in run([rows[~sound[rows]] for rows in level if not sound[rows].all()]):
                done += solved
                report(done, total)
