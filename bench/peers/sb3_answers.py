import math
import statistics
import sys
import time


def rate(model, samples):
    """How many samples a second the model learns from."""
    before, start = model.num_timesteps, time.perf_counter()
    model.learn(samples, reset_num_timesteps=False, log_interval=None)
    return (model.num_timesteps - before) / (time.perf_counter() - start)


def mean_return(model, samples):
    """That of the episodes which end while the model learns from them."""
    returns = []

    def note(step, _):
        returns.extend(info["return"] for info in step["infos"] if "return" in info)
        return True

    model.learn(samples, callback=note, reset_num_timesteps=False, log_interval=None)
    return statistics.fmean(returns) if returns else math.nan


def answer(model, job):
    """Each line of input asks for samples, and gets the job's measure of learning from them."""
    measure = {"rate": rate, "return": mean_return}[job["measure"]]
    for line in sys.stdin:
        print(measure(model, int(line)), flush=True)
