package main

import (
	"math"
	"time"

	"golang.org/x/sys/unix"
)

const (
	batchNs = 1e6
	longNs  = 5e6
)

// fastest returns the nanoseconds per result, by the rule of ../src/timing.rs.
func fastest(j *job, duration time.Duration) float64 {
	start := time.Now()
	measure := func() float64 { return cpuTime(j) }
	best := measure()
	if best <= longNs {
		estimate := math.Inf(1)
		for range 8 {
			estimate = min(estimate, batch(j, 1))
		}
		count := int(math.Ceil(batchNs / estimate))
		best, measure = math.Inf(1), func() float64 { return batch(j, count) }
	}
	best = min(best, measure())
	for time.Since(start) < duration {
		best = min(best, measure())
	}
	return best / float64(j.width)
}

func batch(j *job, count int) float64 {
	start := time.Now()
	j.run(count)
	return float64(time.Since(start).Nanoseconds()) / float64(count)
}

func cpuTime(j *job) float64 {
	var start, end unix.Timespec
	must(0, unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &start))
	j.run(1)
	must(0, unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &end))
	return float64(end.Nano() - start.Nano())
}
