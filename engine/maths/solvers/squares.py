"""Least squares: the loss is a bowl, so one linear system gives its lowest point."""

import numpy as np

from engine.maths.arrays import blocks
from engine.maths.losses import Loss
from engine.maths.solvers.problem import Fit, Problem


def fit_squares(loss: Loss, problem: Problem) -> Fit:
    count = len(problem.targets)
    curvature, downhill = count * problem.penalty, np.zeros(len(problem.inputs))
    for part in blocks(count):
        inputs = problem.inputs[:, part]
        # The copy steers numpy off its routine for X @ X.T, which is slow on so few rows.
        curvature += inputs @ inputs.copy().T
        downhill += inputs @ loss.error(problem.fixed[0], problem.targets[part])
    return Fit(np.linalg.lstsq(curvature, downhill)[0].astype(float), "optimum")
