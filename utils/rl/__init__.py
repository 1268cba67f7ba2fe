"""Reinforcement learning, one file for each job.

`envs` holds the tasks and `episodes` plays them. `planning` solves a task whose rules are known.
`tabular` (Q-learning, SARSA) and `dqn` (with `network` and `replay`) learn from experience alone.
"""
