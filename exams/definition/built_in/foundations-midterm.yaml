title: Foundations midterm
description: Probability, estimation, concentration and optimisation, with other questions each time.
minutes: 75
sections:
  - title: Distributions
    topics: [probability/distributions, probability/events]
    pick: 1
    points: 7
  - title: Conditioning
    topics: [probability/conditioning, probability/bayes]
    pick: 1
    points: 6
  - title: Expectation and variance
    topics: [probability/expectation, probability/variance, probability/limits]
    pick: 2
    points: 6
  - title: Bias and variance of estimators
    topics: [estimation/bias-variance]
    pick: 1
    points: 8
  - title: Likelihood and priors
    topics: [estimation/likelihood, estimation/bayesian, estimation/models]
    pick: 1
    points: 7
  - title: Concentration
    topics: [concentration]
    pick: 2
    points: 7
  - title: Stationary points and curvature
    topics: [optimisation/stationary-points, optimisation/second-order, optimisation/constraints]
    pick: 2
    points: 7
  - title: Descent
    questions:
      - gradient-step
      - step-size-on-a-quadratic
      - updates-per-epoch
      - minibatch-gradient
      - descent-guarantees
    pick: 1
    points: 7
formula_sheet: |
  **Bayes' rule**
  $$P(A \mid B) = \frac{P(B \mid A)\,P(A)}{P(B)}$$

  **Variance and covariance**
  $$\operatorname{Var}(X) = \mathbb{E}[(X - \mathbb{E}[X])^2]$$
  $$\operatorname{Cov}(X, Y) = \mathbb{E}[XY] - \mathbb{E}[X]\,\mathbb{E}[Y]$$

  **Gaussian density**
  $$p(x) = \frac{1}{\sqrt{2\pi\sigma^2}} \exp\left(-\frac{(x - \mu)^2}{2\sigma^2}\right)$$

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

  **Second-order Taylor model** at $v$
  $$c(v + h) \approx c(v) + c'(v)\,h + \tfrac12 c''(v)\,h^2$$
