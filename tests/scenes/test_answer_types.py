"""The checks that every task gets, on a small task of each answer type that takes more than one right reply."""

import pytest
from answer_tasks import TASKS, solvers
from answer_tasks.installed import installed

from scenes import published
from scenes.task_samples import Wide
from scenes.test_every_task import Checks


@pytest.fixture(scope="class", params=TASKS)
def sample(request):
    with installed(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(published, "solvers_of", lambda task_id: solvers)
        yield Wide(TASKS[request.param].task_id)


class TestAnswerTypes(Checks):
    pass
