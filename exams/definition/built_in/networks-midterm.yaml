title: Networks midterm
description: Neural networks, descent and regularisation.
minutes: 75
sections:
  - title: The forward pass
    topics: [networks/forward]
    pick: 1
    points: 9
  - title: Backpropagation
    topics: [networks/backpropagation]
    pick: 2
    points: 12
  - title: Descent
    topics: [optimisation/gradient-descent, optimisation/stochastic-descent]
    pick: 1
    points: 7
  - title: Training
    topics: [networks/training]
    pick: 1
    points: 11
  - title: Regularisation
    questions: [dropout-decay-batch-norm, lasso-and-ridge, ridge-solution]
    pick: 1
    points: 11
  - title: Architectures
    topics: [networks/architectures]
    pick: 1
    points: 11
standard_formulas: yes
