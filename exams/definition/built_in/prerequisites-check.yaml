title: Prerequisites check
description: Find out what to revise before the course starts, at your own pace.
sections:
  - title: Distributions
    questions:
      - valid-pmf-or-pdf
      - normalising-constant
      - uniform-probabilities
      - cdf-to-density
      - count-probabilities
    pick: 1
    points: 7
  - title: Conditioning
    questions: [joint-table, chain-rule, bayes-tpr-fpr]
    pick: 1
    points: 6
  - title: Expectation
    questions: [expected-winnings, function-of-a-variable, total-expectation]
    pick: 1
    points: 6
  - title: Variance
    topics: [probability/variance]
    pick: 1
    points: 6
  - title: Statistics
    questions: [squared-loss-risk, variance-estimators, maximum-likelihood, monte-carlo-clt]
    pick: 2
    points: 8
  - title: Matrices
    topics: [linear-algebra/matrices]
    pick: 1
    points: 6
  - title: Decompositions
    topics: [linear-algebra/decompositions]
    pick: 1
    points: 7
  - title: Optimisation
    questions: [classify-stationary-points, gradient-step, hessian-and-convexity, taylor-model]
    pick: 2
    points: 7
formula_sheet: |
  **Bayes' rule**
  $$P(A \mid B) = \frac{P(B \mid A)\,P(A)}{P(B)}$$

  **Variance and covariance**
  $$\operatorname{Var}(X) = \mathbb{E}[(X - \mathbb{E}[X])^2]$$
  $$\operatorname{Cov}(X, Y) = \mathbb{E}[XY] - \mathbb{E}[X]\,\mathbb{E}[Y]$$

  **Bias** of an estimator
  $$\operatorname{Bias}(\hat\theta) = \mathbb{E}[\hat\theta] - \theta$$

  **Second-order Taylor model** at $v$
  $$c(v + h) \approx c(v) + c'(v)\,h + \tfrac12 c''(v)\,h^2$$
