title: Derivations quiz
description: Formulas with sums and expectations, steps to order, and examples to find.
minutes: 40
sections:
  - title: Sums over data
    questions:
      - estimator-from-likelihood
      - fit-one-weight
      - logistic-gradient
      - poisson-regression
      - svm-dual
      - weighted-least-squares
    pick: 1
    points: 12
  - title: Expectations
    questions: [bias-and-variance-of-weights, bias-variance-decomposition, expectation-rules]
    pick: 1
    points: 12
  - title: Proofs and examples
    questions:
      - convexity-rules
      - finite-class-bound
      - k-means-convergence
      - rank-and-null-space
      - valid-kernels
      - vc-dimension
    pick: 1
    points: 12
standard_formulas: yes
