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
    points: 8
  - title: Decompositions
    topics: [linear-algebra/decompositions]
    pick: 1
    points: 7
  - title: Optimisation
    questions: [classify-stationary-points, gradient-step, hessian-and-convexity, taylor-model]
    pick: 2
    points: 7
standard_formulas: yes
