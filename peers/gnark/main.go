// Command gnark runs gnark-crypto for the driver. ../README.md describes the protocol.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"
)

const library = "gnark-crypto"

var errUsage = errors.New("usage: gnark list | check CURVE OP [LIBRARY] | time CURVE OP SECONDS")

// A report is one line of output.
type report struct {
	Curve   string   `json:"curve"`
	Op      string   `json:"op"`
	Library string   `json:"library"`
	Call    string   `json:"call"`
	CT      bool     `json:"ct"` // Always false: gnark-crypto makes no such claim.
	Results []string `json:"results,omitempty"`
	Ns      float64  `json:"ns,omitempty"`
}

func main() {
	runtime.GOMAXPROCS(1)
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 1 && args[0] == "list":
		for _, e := range entries {
			if err := emit(e, report{}); err != nil {
				return err
			}
		}
		return nil
	case (len(args) == 3 || len(args) == 4 && args[3] == library) && args[0] == "check":
		return forEachJob(args[1], args[2], func(j *job) report { return report{Results: j.results()} })
	case len(args) == 4 && args[0] == "time":
		duration, err := time.ParseDuration(args[3] + "s")
		if err != nil {
			return errUsage
		}
		return forEachJob(args[1], args[2], func(j *job) report { return report{Ns: fastest(j, duration)} })
	}
	return errUsage
}

// forEachJob prints each matching entry with what measure finds for it.
func forEachJob(curve, op string, measure func(*job) report) error {
	cases, err := readCases(os.Stdin)
	if err != nil {
		return err
	}
	for _, e := range entries {
		if e.curve == curve && e.op == op {
			j := e.prepare(cases)
			// The garbage of reading is not the library's to collect.
			runtime.GC()
			if err := emit(e, measure(j)); err != nil {
				return err
			}
		}
	}
	return nil
}

func emit(e entry, r report) error {
	r.Curve, r.Op, r.Library, r.Call = e.curve, e.op, library, e.call
	return json.NewEncoder(os.Stdout).Encode(r)
}
