"""Simulated students, who learn and forget by rules that the readiness model knows nothing of.

The model adds effects to a score and lets them drift. These students answer by a logistic law, learn in jumps
from each question, forget by a power law that spaced practice slows, and have good and bad days.
"""

import math
import random
from dataclasses import dataclass

from exams.definition.spec import Spec


@dataclass(frozen=True)
class Task:
    slug: str
    topic: str
    parts: int
    difficulty: float


@dataclass
class Memory:
    gain: float = 0.0
    day: float = 0.0
    stability: float = 2.0  # days

    def on(self, day):
        return self.gain / math.sqrt(1 + (day - self.day) / self.stability)

    def rehearse(self, day, amount):
        kept = self.on(day)
        self.stability += 0.7 * (day - self.day) * (self.gain > 0)
        self.gain, self.day = kept + amount * (1 - kept / 4), day


class Learner:
    def __init__(self, rng: random.Random):
        self.rng, self.form = rng, 0.0
        self.talent, self.pace, self.carelessness = (
            rng.gauss(0, 1),
            rng.lognormvariate(0, 0.5),
            rng.uniform(0, 0.1),
        )
        self.quirks, self.memories = {}, {}

    def wake(self):
        self.form = self.rng.gauss(0, 0.3)

    def answer(self, task: Task, day: float) -> float:
        """The share of the parts that are right. Parts go together: a flash of insight helps them all."""
        area = task.topic.partition("/")[0]
        skill = self.talent + self.form - task.difficulty + self.rng.gauss(0, 0.8)
        for name, spread in ((area, 0.6), (task.topic, 0.5)):
            skill += self.quirks.setdefault(name, self.rng.gauss(0, spread))
        skill += sum(self.memories[name].on(day) for name in (task.topic, task.slug) if name in self.memories)
        chance = (1 - self.carelessness) / (1 + math.exp(-skill))
        return sum(self.rng.random() < chance for _ in range(task.parts)) / task.parts

    def study(self, task: Task, score: float, day: float):
        """A miss, with its solution, teaches more than a success."""
        lesson = self.pace * (1 - score / 2)
        for name, share in ((task.slug, 0.5), (task.topic, 0.2)):
            self.memories.setdefault(name, Memory(day=day)).rehearse(day, share * lesson)

    def draw_paper(self, spec: Spec, bank: list[Task]) -> list[tuple[Task, int]]:
        paper = {}
        for section in spec.sections:
            pool = [task for task in bank if section.offers(task.slug, task.topic) and task not in paper]
            paper.update(dict.fromkeys(self.rng.sample(pool, section.pick), section.points))
        return list(paper.items())


# How many questions a student drills on each of 42 days.
HABITS = {
    "steady": lambda day, rng: rng.randint(2, 6) * (rng.random() < 0.7),
    "weekly": lambda day, rng: 15 * (day % 7 == 0),
    "crammer": lambda day, rng: 25 if day >= 38 else 3 * (day % 10 == 0),
    "lapsed": lambda day, rng: 8 * (day < 10),
}
