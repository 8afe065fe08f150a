title: Statistics quiz
description: Estimators, inequalities, random vectors and conditional expectation.
minutes: 45
sections:
  - title: Conditional expectation
    questions: [total-expectation, coin-and-two-dice, class-conditional-gaussians]
    pick: 1
    points: 7
  - title: Random vectors
    topics: [probability/random-vectors]
    pick: 1
    points: 7
  - title: Estimators
    topics: [estimation/bias-variance]
    questions: [variance-estimators]
    pick: 2
    points: 8
  - title: Inequalities
    topics: [concentration]
    questions: [which-inequality-holds]
    pick: 2
    points: 7
standard_formulas: yes
