package main

import (
	"math"
	"time"
)

const batchNs = 1e6

// fastest returns the nanoseconds per call, by the rule of ../src/timing.rs.
func fastest(j job, duration time.Duration) float64 {
	start := time.Now()
	estimate := math.Inf(1)
	for range 8 {
		estimate = min(estimate, batch(j, 1))
	}
	count := int(math.Ceil(batchNs / estimate))
	best := batch(j, count)
	for time.Since(start) < duration {
		best = min(best, batch(j, count))
	}
	return best
}

func batch(j job, count int) float64 {
	start := time.Now()
	j.run(count)
	return float64(time.Since(start).Nanoseconds()) / float64(count)
}
