"""The command line and everything that works on whole datasets: build, publish, evaluate, audit."""
