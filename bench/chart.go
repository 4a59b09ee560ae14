package main

import (
	_ "embed"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"text/template"
)

//go:embed chart.svg.tmpl
var chartTemplate string

// The chart's geometry, in pixels.
const (
	chartLeft, chartRight, chartTop = 170, 720, 84
	chartRowHeight                  = 19
)

// chartRow is a feature's ratios to LLVM, as distances along a logarithmic axis.
type chartRow struct {
	Name, Ratio, Counterpart string
	Y                        int
	Huge, Tiny               float64
}

type chartTick struct {
	Ratio  float64
	X      float64
	IsGoal bool
}

// drawChart draws an SVG of the features whose LLVM counterpart was timed on both inputs.
func drawChart(out io.Writer, findings []*finding) error {
	findings = slices.DeleteFunc(slices.Clone(findings), func(f *finding) bool { return len(f.counterparts) == 0 || f.counterparts[0].err != nil })
	least, most := 1.0, float64(leastRatio)
	for _, f := range findings {
		least, most = min(least, f.ratio(0)), max(most, f.ratio(0))
	}
	place := func(ratio float64) float64 {
		return math.Round(chartLeft + (chartRight-chartLeft)*math.Log(ratio/least)/math.Log(most/least))
	}
	var rows []chartRow
	for _, f := range findings {
		small := slices.IndexFunc(findings, func(other *finding) bool { return other.feature == f.feature && other.size == tiny })
		if f.size == huge && small >= 0 {
			rows = append(rows, chartRow{f.name, fmt.Sprintf("%.1f×", f.ratio(0)), f.counterparts[0].name,
				chartTop + len(rows)*chartRowHeight, place(f.ratio(0)), place(findings[small].ratio(0))})
		}
	}
	if len(rows) == 0 {
		return errors.New("the chart needs a feature that has a counterpart, on inputs of both sizes")
	}
	var ticks []chartTick
	for _, ratio := range []float64{1, 2, 5, 10, 20, 50, 100, 200, 500, 1000} {
		if ratio <= most {
			ticks = append(ticks, chartTick{ratio, place(ratio), ratio == leastRatio})
		}
	}
	bottom := chartTop + len(rows)*chartRowHeight
	return template.Must(template.New("chart").Parse(chartTemplate)).Execute(out, map[string]any{
		"Rows": rows, "Ticks": ticks, "Left": chartLeft, "Right": chartRight, "Top": chartTop, "Bottom": bottom, "Height": bottom + 16, "One": place(1)})
}
