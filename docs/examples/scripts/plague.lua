defaults { reach = 16, rate = 4, seconds = 8 }
columns { ill = 0, life = 1 }

function interact(p, step)
  local carriers = p:count(params.reach, function(other) return other.ill ~= 0 end)
  if p.id == 0 or random() < carriers * params.rate * step.dt then p.ill = 1 end
  p.life = p.life - p.ill * step.dt / params.seconds
  p.tint = mix("#70d040", "#ffffff", p.life)
  if p.life <= 0 then p:kill() end
end
