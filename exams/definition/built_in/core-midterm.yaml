title: Core midterm
description: One question on each of five ideas that every midterm tests.
minutes: 40
sections:
  - {questions: [bayes-tpr-fpr], points: 5}
  - {questions: [variance-of-scaled-sum], points: 6}
  - {questions: [shrinkage-mse], points: 12}
  - {questions: [hoeffding-sample-size], points: 6}
  - {questions: [newton-step], points: 8}
formula_sheet: |
  **Bayes' rule**
  $$P(A \mid B) = \frac{P(B \mid A)\,P(A)}{P(B)}$$

  **Variance**
  $$\operatorname{Var}(X + Y) = \operatorname{Var}(X) + \operatorname{Var}(Y) + 2\operatorname{Cov}(X, Y)$$

  **Estimators**
  $$\operatorname{Bias}(\hat\theta) = \mathbb{E}[\hat\theta] - \theta$$
  $$\operatorname{MSE}(\hat\theta) = \mathbb{E}[(\hat\theta - \theta)^2]$$

  **Hoeffding's inequality**, for the mean of $n$ independent samples in $[a, b]$
  $$P(|\bar X - \mu| \ge \epsilon) \le 2\exp\left(-\frac{2n\epsilon^2}{(b-a)^2}\right)$$

  **Second-order Taylor model** at $v$
  $$c(v + h) \approx c(v) + c'(v)\,h + \tfrac12 c''(v)\,h^2$$
