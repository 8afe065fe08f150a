title: Regression midterm
description: From Bayes' rule and likelihood to descent, prediction and generalisation, with written answers.
minutes: 80
sections:
  - title: Bayes' rule
    topics: [probability/bayes]
    pick: 1
    points: 6
  - title: Maximum likelihood
    topics: [estimation/likelihood]
    pick: 1
    points: 8
  - title: Priors and posteriors
    topics: [estimation/bayesian, estimation/models]
    pick: 1
    points: 6
  - title: Descent
    questions:
      - gradient-step
      - step-size-on-a-quadratic
      - updates-per-epoch
      - minibatch-gradient
      - descent-guarantees
    pick: 2
    points: 7
  - title: Regression
    questions: [least-squares-fit, ridge-solution]
    pick: 1
    points: 11
  - title: Prediction
    questions: [best-prediction-by-cost, surrogate-cost, glm-prediction, complexity-bias-variance]
    pick: 2
    points: 7
  # Each of these has a written part, so every paper has two such questions.
  - title: Explaining a model
    questions:
      - reducible-error
      - train-test-curves
      - linear-against-cubic
      - explain-a-regulariser
      - two-gaussian-mixture-model
      - standardise-a-feature
    pick: 2
    points: 10
standard_formulas: yes
