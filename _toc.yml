format: jb-book
root: chapters/index
parts:
  - caption: 第一部分 模型、函数与评估 | I. Models, functions and evaluation
    chapters:
      - file: chapters/04-regression-metrics
        sections: [file: exercises/04-regression-metrics, file: solutions/04-regression-metrics]
  - caption: 第二部分 分类问题 | II. Classification problems
    chapters:
      - file: chapters/10-gini-and-entropy
        sections: [file: exercises/10-gini-and-entropy, file: solutions/10-gini-and-entropy]
