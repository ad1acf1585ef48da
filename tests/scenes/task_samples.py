"""The three samples that every task is checked on. Each question is posed once, and each row drawn once."""

from functools import cached_property
from itertools import cycle, product

from golden import Drawn, GoldenRows
from samples import questions

from trace_tasks_core.annotations import FRAMES, MODES
from trace_tasks_core.plan import Plan
from trace_tasks_core.registry import get_task
from trace_tasks_core.rows import make_row
from trace_tasks_core.sampling import twin_of
from trace_tasks_core.splits import SPLITS


class Sample:
    """`by_level` has a row at each of `levels`, `undrawn` adds volume, and `inspected` are the questions to measure."""

    splits = ()
    others = ()

    def __init__(self, task_id):
        self.task_id, self.task = task_id, get_task(task_id)
        self.levels = range(1, self.task.top_level + 1)
        self.plan = Plan(task_id, seed=3, coords="norm1000_yx", level=list(self.levels))

    @cached_property
    def twins(self):
        """The twin of each row of `by_level`, in that row's form."""
        twins = [(twin_of(question), row) for question, row in self.by_level]
        return [Drawn(twin, make_row(twin, row["mode"], row["coords"])) for twin, row in twins]

    @cached_property
    def stored(self):
        """Rows as a build stores them."""
        return [self.plan.row(split, index) for index, split in enumerate(self.splits)]

    @property
    def rows(self):
        return [row for _, row in [*self.by_level, *self.twins, *self.others]] + self.stored


class Brief(Sample):
    """One golden row, at the top level."""

    relooked = 1

    def __init__(self, task_id):
        super().__init__(task_id)
        top = self.task.top_level
        self.levels, self.golden = [top], GoldenRows(task_id)
        self.by_level = [self.golden.row_at(top)]
        self.undrawn = self.inspected = [self.by_level[0].question]


class Narrow(Sample):
    """Little more than the rows that the golden digests need anyway."""

    splits = ("validation",)
    relooked = 1

    def __init__(self, task_id):
        super().__init__(task_id)
        self.golden = golden = GoldenRows(task_id)
        self.by_level = [*golden.by_level, *golden.higher.values()]
        self.others = [golden.twin, *golden.examples]
        self.undrawn = golden.undrawn + [question for level in golden.higher_undrawn.values() for question in level]
        self.inspected = [question for question, _ in self.by_level]


class Wide(Sample):
    """Twenty questions at each level, and rows in every mode, frame and split."""

    splits = SPLITS
    relooked = 3

    def __init__(self, task_id):
        super().__init__(task_id)
        levels, forms = self.task.top_level, list(product(MODES, FRAMES))
        asked = list(questions(task_id, 20 * levels))
        drawn = zip(asked[: max(levels, len(forms))], cycle(forms))
        self.by_level = [Drawn(question, make_row(question, *form)) for question, form in drawn]
        self.undrawn = asked + [twin_of(question) for question in asked[: 2 * levels]]
        self.inspected = asked[: 3 * levels]
