package generation

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"

	"caskfilm/internal/home"
	"caskfilm/internal/remote"
	"caskfilm/media/mediatime"
)

// require returns an error if something that must hold does not.
func require(holds bool, format string, args ...any) error {
	if holds {
		return nil
	}
	return fmt.Errorf(format, args...)
}

func (c Catalog) check(protocols map[API]Protocol) error {
	for _, name := range slices.Sorted(maps.Keys(c.Providers)) {
		if err := c.Providers[name].check(protocols); err != nil {
			return fmt.Errorf("the provider %s: %w", name, err)
		}
	}
	for _, model := range c.Models {
		provider, known := c.Providers[model.Provider]
		protocol := protocols[provider.API]
		if err := cmp.Or(
			require(known, "its provider must be one of %s", joinList(slices.Sorted(maps.Keys(c.Providers)))),
			require(slices.Contains(protocol.Kinds, model.Kind), "its kind must be one of %s", joinList(protocol.Kinds)),
			require(model.Price != nil || protocol.Local || remote.IsLoopback(provider.URL), `it is not on this machine, so it needs a price; a free one has {"dollars": 0}`),
			require(!model.Scratch || protocol.Local, "only a program on this machine is a scratch voice"),
			model.checkEndpoints(protocol), model.checkAbilities(), model.checkParams(), model.checkPrice(),
		); err != nil {
			return fmt.Errorf("the model %s: %w", model.ID, err)
		}
	}
	return nil
}

func (p Provider) check(protocols map[API]Protocol) error {
	protocol, known := protocols[p.API]
	if err := require(known, "its api must be one of %s", joinList(slices.Sorted(maps.Keys(protocols)))); err != nil || protocol.Local {
		return err
	}
	return cmp.Or(
		remote.CheckURL(p.URL), remote.CheckURL(cmp.Or(p.UploadURL, p.URL)),
		// The value is left out, since it is likely to be a key.
		require(p.KeyVariable == "" || home.IsKeyName(p.KeyVariable), "its key_variable must be the name of an environment variable, like MY_KEY, and never the key itself"),
		require(p.Timeout >= 0, "its timeout_seconds must be over 0"),
	)
}

var endpointName = regexp.MustCompile(`^[^\s?#&]+$`)

func (m Model) checkEndpoints(protocol Protocol) error {
	for _, endpoint := range m.Endpoints {
		if err := m.checkEndpoint(endpoint, protocol); err != nil {
			return err
		}
	}
	return require(len(m.Endpoints) > 0, `it needs endpoints, like [{"name": "its name at the provider"}]`)
}

func (m Model) checkEndpoint(endpoint Endpoint, protocol Protocol) error {
	if !endpointName.MatchString(endpoint.Name) {
		return fmt.Errorf("%.80q is not the name of an endpoint", endpoint.Name)
	}
	sent := m.Send.With(endpoint.Send).usedVariables()
	// What is quoted must be what is sent.
	sends := func(names ...string) bool {
		return !protocol.Templated || slices.ContainsFunc(names, func(name string) bool { return slices.Contains(sent, name) })
	}
	known := slices.Clone(variables)
	for _, role := range endpoint.all() {
		known = append(known, string(role))
		if err := m.checkRole(role, protocol); err != nil {
			return err
		}
		if !sends(string(role)) {
			return fmt.Errorf("%s does not send $%s", endpoint.Name, role)
		}
	}
	for _, name := range slices.Sorted(slices.Values(sent)) {
		if !slices.Contains(known, name) {
			return fmt.Errorf("it sends $%s, which is not one of %s", name, joinList(known))
		}
	}
	return cmp.Or(
		require(sends("prompt"), "%s does not send $prompt", endpoint.Name),
		require(m.Lengths.Default == 0 || sends("seconds", "milliseconds", string(Guide)), "%s does not send $seconds", endpoint.Name),
		require(m.Aspects == nil || sends("aspect", "size"), "%s does not send $aspect", endpoint.Name),
		require(!m.Seeded || sends("seed"), "%s does not send $seed", endpoint.Name),
	)
}

func (m Model) checkRole(role Role, protocol Protocol) error {
	suitsKind := m.Kind == Video || m.Kind == Image && role == Reference
	hasGuideFormat := m.Guide.FPS > 0 && m.Guide.FPS <= 120 && m.Guide.ShorterSide >= 16 && m.Guide.ShorterSide <= 2160
	return cmp.Or(
		require(slices.Contains(protocol.Roles, role) && suitsKind, "it cannot take %s", role),
		require(role != Reference || m.MaxReferences > 0, "it takes references, so it needs max_references"),
		require(role != Guide || hasGuideFormat && m.Lengths.Default > 0,
			`it takes a guide, so it needs a duration and a guide like {"fps": 24, "shorter_side": 720}`),
	)
}

func (m Model) checkAbilities() error {
	const maxLength = mediatime.Seconds(mediatime.Hour)
	if _, err := regexp.Compile(m.Unspoken); err != nil {
		return err
	}
	for _, aspect := range m.Aspects {
		if aspect.ratio() == 0 {
			return fmt.Errorf("%.20q is not an aspect like 16:9", aspect)
		}
		if m.Sizes != nil && m.Sizes[aspect] == "" {
			return fmt.Errorf("its sizes lack %s", aspect)
		}
	}
	longest := slices.Max(append([]mediatime.Seconds{m.Lengths.Max}, m.Lengths.Values...))
	return cmp.Or(
		require(m.Aspects == nil || len(m.Aspects) > 0, "its aspects are empty"),
		require(reflect.ValueOf(m.Lengths).IsZero() || m.Lengths.has(m.Lengths.Default), "its duration needs values, or a min and a max, and a default among them"),
		require(longest <= maxLength, "its duration is in seconds, and at most %s", maxLength.Ticks()),
	)
}

func (m Model) checkParams() error {
	for _, name := range slices.Sorted(maps.Keys(m.Params)) {
		param := m.Params[name]
		for _, value := range append([]any{param.example()}, param.Values...) {
			if !isScalar(value) || reflect.TypeOf(value) != reflect.TypeOf(param.example()) {
				return fmt.Errorf("the default and values of %s must all be text, all numbers, or true and false", name)
			}
		}
		if _, err := param.read(param.Default); err != nil && param.Default != nil {
			return fmt.Errorf("the default of %s %w", name, err)
		}
	}
	return nil
}

func (m Model) checkPrice() error {
	p := m.Price
	if p == nil {
		return nil
	}
	free := true
	for _, rate := range append([]Rate{{Dollars: p.Dollars}}, p.When...) {
		if rate.Dollars == nil || *rate.Dollars < 0 {
			return fmt.Errorf("its price, and each of its rates, needs dollars of 0 or more")
		}
		if rate.Aspect != "" && !slices.Contains(m.Aspects, rate.Aspect) {
			return fmt.Errorf("its price has a rate for %s, which is not one of its aspects", rate.Aspect)
		}
		for name, value := range rate.Params {
			if read, err := m.Params[name].read(value); err != nil || read != value || m.Params[name].Default == nil {
				return fmt.Errorf("its price has a rate for %s %v, which needs a param with that value and a default", name, value)
			}
		}
		free = free && *rate.Dollars == 0
	}
	return cmp.Or(require(slices.Contains(units, p.Per) || free && p.Per == "", "its price must be per %s", joinList(units)),
		require(p.Per != PerSecond && p.Per != PerMinute || m.Lengths.Default > 0, "its price is by length, so it needs a duration"))
}
