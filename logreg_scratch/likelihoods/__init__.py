"""The loss, gradient and Hessian of each model: formulas on numbers alone."""
