title: Core midterm
description: One question on each of five ideas that every midterm tests.
minutes: 40
sections:
  - {questions: [bayes-tpr-fpr], points: 5}
  - {questions: [variance-of-scaled-sum], points: 6}
  - {questions: [shrinkage-mse], points: 12}
  - {questions: [hoeffding-sample-size], points: 6}
  - {questions: [newton-step], points: 8}
standard_formulas: yes
