// Runs an emitted split; ../emitted.rs says how.
package main

import (
	"bufio"
	"fmt"
	"os"

	"driver/split"
)

func main() {
	fmt.Printf("%x\n%d\n", split.Name, map[bool]int{true: 1}[split.SelfTest()])
	for input := bufio.NewReader(os.Stdin); ; fmt.Println() {
		var k split.Scalar
		for i := range k {
			if _, err := fmt.Fscanf(input, "%x", &k[i]); err != nil {
				return
			}
		}
		fmt.Fscanln(input)
		for _, part := range split.Split(k) {
			fmt.Printf(" %c", "+-"[part.Negative])
			for i := len(part.Magnitude) - 1; i >= 0; i-- {
				fmt.Printf("%016x", part.Magnitude[i])
			}
		}
	}
}
