title: Classifiers midterm
description: Classifiers, regression, and how to evaluate them.
minutes: 75
sections:
  - title: Neighbours and trees
    topics: [classification/neighbours, classification/trees]
    pick: 1
    points: 10
  - title: Linear classifiers
    topics: [classification/perceptron, classification/logistic]
    pick: 2
    points: 9
  - title: Generative models
    topics: [classification/generative]
    pick: 1
    points: 11
  - title: Margins and kernels
    topics: [classification/svm, classification/kernels]
    pick: 1
    points: 12
  - title: Regression
    topics: [regression]
    pick: 1
    points: 11
  - title: Evaluation and ensembles
    topics: [evaluation]
    pick: 1
    points: 9
standard_formulas: yes
