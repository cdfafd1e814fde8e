"""The main job through an installed client: `python main_job.py URL tagalog.json`."""

import math
import sys

from harmonium_client import Client

url, path = sys.argv[1:]
client = Client(url)
models = [{"name": name, "model": {"framework": name}} for name in ("maxent", "noisy_hg", "stochastic_ot")]
comparison = client.compare(data=path, models=models)
print(comparison)
for entry in comparison["models"]:
    assert comparison["baseline"]["log_likelihood"] >= entry["log_likelihood"] > -300

fit = client.fit(data=path, model={"framework": "maxent"})
prediction = client.predict(data=path, grammar=fit["grammar"])
assert math.isclose(prediction["log_likelihood"], fit["log_likelihood"])
simulated = client.simulate(data=path, grammar=fit["grammar"], trials=100)["data"]
assert client.fit(data=simulated, model={"framework": "maxent"})["n_observations"] == 700
assert client.plot(kind="weights", fit=fit, format="png").content.startswith(b"\x89PNG")
assert not {"numpy", "flask", "pandas", "harmonium"} & sys.modules.keys()
