title: Final exam
description: The whole course.
minutes: 150
sections:
  - title: Probability
    topics: [probability]
    pick: 1
    points: 7
  - title: Estimation
    topics: [estimation, concentration]
    pick: 1
    points: 8
  - title: Linear algebra and optimisation
    topics: [linear-algebra, optimisation]
    pick: 1
    points: 7
  - title: Prediction
    topics: [prediction]
    pick: 1
    points: 9
  - title: Classifiers
    topics: [classification]
    pick: 3
    points: 10
  - title: Regression
    topics: [regression]
    pick: 1
    points: 11
  - title: Evaluation and ensembles
    topics: [evaluation]
    pick: 2
    points: 9
  - title: Neural networks
    topics: [networks]
    pick: 2
    points: 11
  - title: Unsupervised learning
    topics: [unsupervised]
    pick: 1
    points: 10
  - title: Theory
    topics: [theory]
    pick: 1
    points: 11
  - title: Structure and decisions
    topics: [decisions]
    pick: 1
    points: 13
standard_formulas: yes
