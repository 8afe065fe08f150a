title: Foundations midterm
description: Probability, estimation, concentration and optimisation, with other questions each time.
minutes: 75
sections:
  - title: Distributions
    topics: [probability/distributions, probability/events]
    pick: 1
    points: 7
  - title: Conditioning
    topics: [probability/conditioning, probability/bayes]
    pick: 1
    points: 6
  - title: Expectation and variance
    topics: [probability/expectation, probability/variance, probability/limits]
    pick: 2
    points: 6
  - title: Bias and variance of estimators
    topics: [estimation/bias-variance]
    pick: 1
    points: 8
  - title: Likelihood and priors
    topics: [estimation/likelihood, estimation/bayesian, estimation/models]
    pick: 1
    points: 7
  - title: Concentration
    topics: [concentration]
    pick: 2
    points: 7
  - title: Stationary points and curvature
    topics: [optimisation/stationary-points, optimisation/second-order, optimisation/constraints]
    pick: 2
    points: 7
  - title: Descent
    questions:
      - gradient-step
      - step-size-on-a-quadratic
      - updates-per-epoch
      - minibatch-gradient
      - descent-guarantees
    pick: 1
    points: 7
standard_formulas: yes
