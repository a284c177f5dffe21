import sys
import time


def answer_with_rates(model):
    """Each line of input asks for samples, and gets the rate at which the model learned from them."""
    for line in sys.stdin:
        samples, start = model.num_timesteps, time.perf_counter()
        model.learn(int(line), reset_num_timesteps=False, log_interval=None)
        print((model.num_timesteps - samples) / (time.perf_counter() - start), flush=True)
