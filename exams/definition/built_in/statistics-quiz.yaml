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
formula_sheet: |
  **Bayes' rule**
  $$P(A \mid B) = \frac{P(B \mid A)\,P(A)}{P(B)}$$

  **Covariance matrix** of a random vector with mean $\mu$
  $$\Sigma = \mathbb{E}[(X - \mu)(X - \mu)^\top]$$

  **Mahalanobis distance**
  $$\sqrt{(x - \mu)^\top \Sigma^{-1} (x - \mu)}$$

  **Estimators**
  $$\operatorname{Bias}(\hat\theta) = \mathbb{E}[\hat\theta] - \theta$$
  $$\operatorname{MSE}(\hat\theta) = \mathbb{E}[(\hat\theta - \theta)^2]$$

  **Markov's inequality**, for $X \ge 0$
  $$P(X \ge t) \le \frac{\mathbb{E}[X]}{t}$$

  **Chebyshev's inequality**
  $$P(|X - \mu| \ge t) \le \frac{\operatorname{Var}(X)}{t^2}$$

  **Hoeffding's inequality**, for the mean of $n$ independent samples in $[a, b]$
  $$P(\bar X - \mu \ge \epsilon) \le \exp\left(-\frac{2n\epsilon^2}{(b-a)^2}\right)$$
  $$P(|\bar X - \mu| \ge \epsilon) \le 2\exp\left(-\frac{2n\epsilon^2}{(b-a)^2}\right)$$
