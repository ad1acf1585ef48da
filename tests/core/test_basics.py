"""The config of first steps."""

import trace_tasks_dataset as tt


def test_basics_streams_the_first_steps_and_no_other_task():
    first_steps = {task.task_id for task in tt.list_tasks() if task.first_step}
    rows = tt.load_dataset("basics", split="train", streaming=True, num_examples=len(first_steps), level=1)
    assert {row["task_id"] for row in rows} == first_steps
    assert "task_charts__table__cell_value" in first_steps
    assert "task_charts__table__filtered_sum" not in first_steps


def test_every_scene_has_a_first_step_a_description_and_level_ten():
    tasks = tt.list_tasks()
    scenes = {task.scene_id for task in tasks}
    assert {task.scene_id for task in tasks if task.first_step} == scenes
    assert {task.scene_id for task in tasks if task.top_level == 10} == scenes
    assert [task.task_id for task in tasks if not task.described] == []
