title: Unsupervised learning quiz
description: Clustering, mixtures and principal components.
minutes: 40
sections:
  - title: Clustering
    topics: [unsupervised/clustering]
    pick: 1
    points: 10
  - title: Mixtures
    topics: [unsupervised/mixtures]
    pick: 1
    points: 12
  - title: Decompositions
    topics: [linear-algebra/decompositions]
    pick: 1
    points: 6
  - title: Principal components
    topics: [unsupervised/pca]
    pick: 1
    points: 11
standard_formulas: yes
