-- Drifts to the right until its own clock runs out.
defaults { speed = 1, seconds = 4 }
columns { left = 0 }

function spawn(p)
  p.left = params.seconds
  p.velocity = vec(params.speed, 0)
end

function finish(p, step)
  p.left = p.left - step.dt
  if p.left <= 0 then
    p:kill()
  end
end
