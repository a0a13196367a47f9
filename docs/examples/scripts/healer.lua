defaults { reach = 40, rate = 1.5 }
columns { life = 1 }

function interact(p, step)
  local patient = p.allies:nearest(params.reach, function(ally) return ally.life < 1 end)
  if patient then
    patient:affect(function(ally) ally.life = math.min(ally.life + params.rate * step.dt, 1) end)
  end
end
