package web

import (
	"fmt"
	"html/template"
	"image/color"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/runs"
)

// A chart is drawn twice, so that its labels can be read on a phone too.
type chart struct{ Wide, Narrow template.HTML }

// inks are the classes that the style sheet colours. A chart is drawn in stand-in
// colours, whose red is an index here.
var inks = [...]string{
	"label", "grid", "best", "mean", "spread", "trained", "validation", "diversity", "area", "change", "yardstick",
	"trained final", "validation final", "yardstick final", "trained band", "validation band", "yardstick band",
	"group0", "group1", "group2", "group3", "group4", "group5",
	"group0 band", "group1 band", "group2 band", "group3 band", "group4 band", "group5 band",
}

func ink(class string) color.Color {
	return color.RGBA{R: uint8(slices.Index(inks[:], class)), G: 0xAB, B: 0xCD, A: 0xFF}
}

// hallChart marks the generations in which the hill changed. It leaves out a mean of an earlier
// release, which rests on other battles than the best.
func hallChart(history []runs.Point, changes []int, topScore float64) chart {
	p := newPlot(ink("grid"))
	p.Add(hillChanges(changes))
	if alike := slices.DeleteFunc(slices.Clone(history), func(p runs.Point) bool { return p.SampleBattles == 0 }); len(alike) > 0 {
		lows := series(alike, func(p runs.Point) float64 { return max(p.Mean-p.StdDev, 0) })
		highs := series(alike, func(p runs.Point) float64 { return min(p.Mean+p.StdDev, topScore) })
		p.Add(band(ink("spread"), lows, highs), line(ink("mean"), series(alike, func(p runs.Point) float64 { return p.Mean })))
	}
	p.Add(line(ink("best"), series(history, func(p runs.Point) float64 { return p.Best })))
	return renderScores(p, topScore)
}

// scoreChart draws measurements by their class, each with a bar for its 95% interval, up to the last generation.
func scoreChart(curves map[string][]runs.Measurement, changes []int, last int, topScore float64) chart {
	p := newPlot(ink("grid"))
	p.Add(hillChanges(changes))
	for _, class := range slices.Sorted(maps.Keys(curves)) {
		var points plotter.XYs
		for _, m := range curves[class] {
			x := float64(m.Generation)
			if points = append(points, plotter.XY{X: x, Y: m.Value}); m.Reach != nil && *m.Reach > 0 {
				p.Add(line(ink(class+" band"), plotter.XYs{{X: x, Y: max(m.Value-*m.Reach, 0)}, {X: x, Y: min(m.Value+*m.Reach, topScore)}}))
			}
		}
		if len(points) == 0 {
			continue
		}
		p.Add(line(ink(class), points), dots(ink(class), 2.5, points))
		if curves[class][len(points)-1].Closing {
			p.Add(dots(ink(class+" final"), 4.5, points[len(points)-1:]))
		}
	}
	if p.X.Min, p.X.Max = 0, float64(last); last == 0 { // it must not reach a generation that never was
		p.X.Min, p.X.Max = -0.5, 0.5
	}
	return renderScores(p, topScore)
}

func renderScores(p *plot.Plot, topScore float64) chart {
	p.Y.Min = min(max(10*math.Floor(p.Y.Min/10), 0), topScore-10)
	p.Y.Max = min(10*math.Floor(p.Y.Max/10)+10, topScore)
	return render(p, 680)
}

// hillChanges are generations, drawn as upright lines. Many get short ones, and
// those that would touch are drawn once.
type hillChanges []int

func (h hillChanges) Plot(c draw.Canvas, p *plot.Plot) {
	const mostTall, short, closest = 30, 8, 2
	toX, _ := p.Transforms(&c)
	top, drawn := c.Max.Y, vg.Length(math.Inf(-1))
	if len(h) > mostTall {
		top = c.Min.Y + short
	}
	for _, generation := range h {
		if x := toX(float64(generation)); x-drawn >= closest {
			c.StrokeLine2(draw.LineStyle{Color: ink("change"), Width: 1}, x, c.Min.Y, x, top)
			drawn = x
		}
	}
}

func dots(colour color.Color, radius vg.Length, points plotter.XYs) *plotter.Scatter {
	style := draw.GlyphStyle{Color: colour, Radius: radius, Shape: draw.CircleGlyph{}}
	return &plotter.Scatter{XYs: points, GlyphStyle: style}
}

func band(colour color.Color, lows, highs plotter.XYs) *plotter.Polygon {
	outline := slices.Concat(highs, lows)
	slices.Reverse(outline[len(highs):])
	return &plotter.Polygon{XYs: []plotter.XYs{outline}, Color: colour}
}

func diversityChart(history []runs.Point) chart {
	p := newPlot(ink("grid"))
	curve := line(ink("diversity"), series(history, func(p runs.Point) float64 { return p.Diversity }))
	curve.FillColor = ink("area")
	p.Add(curve)
	p.Y.Min, p.Y.Max = 0, 1
	return render(p, 320)
}

func series(history []runs.Point, of func(runs.Point) float64) plotter.XYs {
	points := make(plotter.XYs, len(history))
	for i, point := range history {
		points[i] = plotter.XY{X: float64(point.Generation), Y: of(point)}
	}
	if len(points) == 1 { // a line needs two, but must not reach a generation that never was
		only := points[0]
		return plotter.XYs{{X: only.X - 0.5, Y: only.Y}, {X: only.X + 0.5, Y: only.Y}}
	}
	return points
}

func line(colour color.Color, points plotter.XYs) *plotter.Line {
	return &plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: colour, Width: 1}}
}

var chartFont = font.Font{Typeface: "Liberation", Variant: "Sans", Size: 12}

func newPlot(grid color.Color) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Width, axis.Tick.Width, axis.Tick.Length, axis.Padding = 0, 0, 0, 6
		for _, style := range []*draw.TextStyle{&axis.Tick.Label, &axis.Label.TextStyle} {
			style.Color, style.Font = ink("label"), chartFont
		}
	}
	p.X.Label.Text = "generation"
	p.X.Tick.Marker, p.Y.Tick.Marker = roundTicks(1), roundTicks(0.01)
	p.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: grid, Width: 1}})
	return p
}

// roundTicks marks an axis at multiples of 1, 2 or 5 times a power of ten, no
// closer than finest. The default ticks would mark half a generation.
func roundTicks(finest float64) plot.TickerFunc {
	return func(low, high float64) (ticks []plot.Tick) {
		const most = 7
		step := finest
		for i := 0; (high-low)/step > most; i++ {
			step *= [...]float64{2, 2.5, 2}[i%3]
		}
		for n := math.Ceil(low / step); n*step <= high; n++ {
			label := strconv.FormatFloat(n*step, 'f', -1, 32)
			if step >= 1 {
				label = text.Count(int(math.Round(n * step)))
			}
			ticks = append(ticks, plot.Tick{Value: n * step, Label: label})
		}
		return ticks
	}
}

func render(p *plot.Plot, width vg.Length) chart {
	return chart{Wide: svg(p, "wide", width, 270), Narrow: svg(p, "narrow", 330, 210)}
}

var inlineStyle = regexp.MustCompile(`style="[^"]*?(fill|stroke):#([0-9A-F]{2})ABCD[^"]*"`)

// svg draws a plot with classes in place of inline styles, which the content
// security policy forbids, and which could not follow a dark theme.
func svg(p *plot.Plot, class string, width, height vg.Length) template.HTML {
	canvas := vgsvg.New(width, height)
	p.Draw(draw.Crop(draw.New(canvas), 2, -4, 2, -4))
	var picture strings.Builder
	_, _ = canvas.WriteTo(&picture) // a Builder never fails
	_, body, _ := strings.Cut(picture.String(), "<g ")
	body = inlineStyle.ReplaceAllStringFunc(body, func(style string) string {
		match := inlineStyle.FindStringSubmatch(style)
		index, _ := strconv.ParseUint(match[2], 16, 8)
		return fmt.Sprintf(`class="%s %s"`, match[1], inks[index])
	})
	// It holds numbers and our own words only.
	opening := fmt.Sprintf(`<svg class="chart %s" viewBox="0 0 %g %g">`, class, width.Points(), height.Points())
	return template.HTML(opening + "<g " + body)
}
