defaults { west = vec(120, 225), east = vec(680, 225) }

function finish(p)
  if p.plight.resting and not p.plight.stranded then
    local in_west = length(p.position - params.west) < length(p.position - params.east)
    p:send(in_west and params.east or params.west)
  end
end
