package parts

// Work is counted, so that no part can hang a run and no clock decides which parts fit. Its
// unit is one byte of a formula that is worked out, which takes a few nanoseconds.
const (
	// mostBuildWork lets one design try 65,536 values against 700 bytes of asserts.
	mostBuildWork = 50_000_000
	// mostDrawWork bounds the failed builds in one search for a design.
	mostDrawWork = 100_000_000

	lineWork = 10    // a statement or a constant that the builder comes to
	callWork = 50    // a function in a formula
	byteWork = 50    // a byte of source, which must be assembled
	partWork = 5_000 // one more part in a design
	// assemblyWork is that of a design that the assembler refuses, which is worth only 30 tries.
	assemblyWork = mostDrawWork / 30
)

const tooMuchWork = "a design with this takes too long to work out: shorten its formulas, ranges or FOR blocks"

func (b *builder) spend(work int) {
	if b.work += work; b.work > mostBuildWork {
		b.fail(tooMuchWork)
	}
}
