// The course's checked questions, and the topics that they fall under.

export const questions = JSON.parse(document.querySelector("#bank").textContent);
export const questionBySlug = new Map(questions.map((question) => [question.slug, question]));

export const isUnder = (question, topic) => `${question.topic}/`.startsWith(`${topic}/`);
export const countUnder = (topic) => questions.filter((question) => isUnder(question, topic)).length;
export const topicInWords = (topic) => topic.replaceAll("-", " ").replaceAll("/", " › ").replace(/./, (first) => first.toUpperCase());
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** For probability/bayes: probability, and probability/bayes. */
export const topicAndWider = (topic) => topic.split("/").map((_, depth, steps) => steps.slice(0, depth + 1).join("/"));
