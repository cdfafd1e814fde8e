"""One module a framework: probabilities, their derivatives, and a sampler."""
