"""Each main route through the client that openapi-python-client generates. Takes the server's address."""

import sys
from typing import TypeVar

from stepsize_client import Client, models
from stepsize_client.api.homework import post_exercises, post_explain, post_grade
from stepsize_client.api.logs import post_diagnose
from stepsize_client.api.losses import get_stability_bound, post_gradient, post_landscape
from stepsize_client.api.runs import get_classify, post_compare, post_phase_map, post_sweep, post_trajectory

Reply = TypeVar("Reply")


def answer(reply: Reply | models.ProblemDetails | None) -> Reply:
    if reply is None or isinstance(reply, models.ProblemDetails):
        sys.exit(f"refused: {reply}")
    return reply


api = Client(sys.argv[1])
run = post_trajectory.sync(client=api, body=models.TrajectoryRequest(loss="w^2", learning_rate=1.5, steps=3))
verdict = get_classify.sync(client=api, loss="w^2", learning_rate=1.5)
bound = get_stability_bound.sync(client=api, loss="w^2")
sweep = post_sweep.sync(client=api, body=models.SweepRequest(loss="w^2", learning_rates=[0.1, 0.5]))
runs = [models.Variation(learning_rate=0.1)]
race = post_compare.sync(client=api, body=models.CompareRequest(loss="w^2", runs=runs))
across = models.MapAxisRequest(vary="learning_rate", from_=0.1, to=2, count=2)
down = models.MapAxisRequest(vary="start.w", from_=1, to=2, count=3)
grid = post_phase_map.sync(client=api, body=models.PhaseMapRequest(loss="w^2", x=across, y=down))
landscape = post_landscape.sync(client=api, body=models.LandscapeRequest(loss="w^2"))
gradient = post_gradient.sync(client=api, body=models.GradientRequest(loss="w^2", at=3))
log = post_diagnose.sync(client=api, body=models.DiagnoseRequest(loss=[1, 4, 16, 64], learning_rate=1.5))
solution = post_explain.sync(client=api, body=models.ExplainRequest(loss="w^2", learning_rate=1.5, steps=2))
roster = models.ExercisesRequest(template=models.TemplateName.CASE_D, secret="a long random phrase", count=2)
drawn = post_exercises.sync(client=api, body=roster)
problem = models.GradeRequestProblemType0.from_dict({"loss": "w^2"})
questions = [models.QuestionRequest(ask=models.AskName.CRITICAL_RATE, answer=1)]
grade = post_grade.sync(client=api, body=models.GradeRequest(problem=problem, questions=questions))

print(
    answer(run).outcome.loss,
    answer(verdict).behavior,
    answer(bound).critical_rate,
    len(answer(sweep).runs),
    len(answer(race).runs),
    len(answer(grid).y.values),
    answer(landscape).x.values != [],
    answer(gradient).loss,
    answer(log).suggested_rate,
    answer(solution).steps != [],
    len(answer(drawn).exercises),
    answer(grade).score,
)
