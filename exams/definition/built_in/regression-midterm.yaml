title: Regression midterm
description: From Bayes' rule and likelihood to descent, prediction and generalisation, with written answers.
minutes: 80
sections:
  - title: Bayes' rule
    topics: [probability/bayes]
    pick: 1
    points: 6
  - title: Maximum likelihood
    topics: [estimation/likelihood]
    pick: 1
    points: 8
  - title: Priors and posteriors
    topics: [estimation/bayesian, estimation/models]
    pick: 1
    points: 6
  - title: Descent
    questions:
      - gradient-step
      - step-size-on-a-quadratic
      - updates-per-epoch
      - minibatch-gradient
      - descent-guarantees
    pick: 2
    points: 7
  - title: Regression
    questions: [least-squares-fit, ridge-solution]
    pick: 1
    points: 11
  - title: Prediction
    questions: [best-prediction-by-cost, surrogate-cost, glm-prediction, complexity-bias-variance]
    pick: 2
    points: 7
  # Each of these has a written part, so every paper has two such questions.
  - title: Explaining a model
    questions:
      - reducible-error
      - train-test-curves
      - linear-against-cubic
      - explain-a-regulariser
      - two-gaussian-mixture-model
      - standardise-a-feature
    pick: 2
    points: 10
formula_sheet: |
  **Bayes' rule**
  $$P(A \mid B) = \frac{P(B \mid A)\,P(A)}{P(B)}$$

  **Variance**
  $$\operatorname{Var}(X) = \mathbb{E}[X^2] - \mathbb{E}[X]^2$$

  **Gaussian density**
  $$p(x) = \frac{1}{\sqrt{2\pi\sigma^2}} \exp\left(-\frac{(x - \mu)^2}{2\sigma^2}\right)$$

  **Sigmoid and softmax**
  $$\operatorname{sigmoid}(s) = \frac{1}{1 + e^{-s}}$$
  $$\operatorname{softmax}(s)_k = \frac{e^{s_k}}{\sum_j e^{s_j}}$$

  **Gradients** with respect to a vector $w$
  $$\nabla (a^\top w) = a$$
  $$\nabla (w^\top A w) = (A + A^\top)\,w$$

  **Inverse** of a $2 \times 2$ matrix
  $$\begin{bmatrix}a & b \\ c & d\end{bmatrix}^{-1} = \frac{1}{ad - bc} \begin{bmatrix}d & -b \\ -c & a\end{bmatrix}$$
