BIN = .venv/bin
BENCHMARKS = solving scaling probabilities reduction reading harness referee best \
	counting lean_counts grading limits catches audit

.PHONY: test ci dev format mutation fuzz benchmarks

test:
	python3 .ci/bootstrap.py test

ci:
	.ci/run

dev:
	python3 .ci/bootstrap.py dev

format: dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

mutation: dev
	$(BIN)/python -m tests.mutation

fuzz: dev
	$(BIN)/python -m tests.formats.fuzz --seconds 60

benchmarks: $(BENCHMARKS:%=benchmark-%)

benchmark-%: dev
	$(BIN)/python -m tests.benchmarks.$*
