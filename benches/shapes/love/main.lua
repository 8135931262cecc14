-- The scenes of sketchcade.rs, in LÖVE. Its filled shapes have no smooth edges by default.

local kind, count = tonumber(os.getenv("KIND")), tonumber(os.getenv("COUNT"))
local g, frame, began, sprite = love.graphics, 0

function love.load()
  local bytes = io.open("assets/enemy.png", "rb"):read("*a")
  sprite = g.newImage(love.filesystem.newFileData(bytes, "enemy.png"))
  io.stdout:setvbuf("line")
  -- LÖVE's own loop sleeps a millisecond in every frame, which is no part of drawing.
  love.timer.sleep = function() end
end

function love.draw()
  frame = frame + 1
  if frame == 2 then print("shown") end
  if frame == 20 then began = love.timer.getTime() end
  if frame > 20 and love.timer.getTime() - began > 2 then
    print(1000 * (love.timer.getTime() - began) / (frame - 20))
    os.exit(0)
  end
  local shade = (20 + frame % 2) / 255
  g.setBackgroundColor(shade, shade, shade)
  for i = 0, count - 1 do
    local x = (i * 37 % 1200 + frame * (1 + i % 5) * 0.7) % 1200
    local y = (i * 91 % 797 + frame * (1 + i % 3) * 0.3) % 800
    local shape = kind == 6 and i % 6 or kind
    g.setColor(i % 256 / 255, 150 / 255, (255 - i % 200) / 255)
    if shape == 0 then
      g.circle("fill", x, y, 4)
    elseif shape == 1 then
      g.push()
      g.translate(x, y)
      g.rotate((i + frame) * 0.05)
      g.rectangle("fill", -8, -5, 16, 10)
      g.setColor(1, 1, 1)
      g.rectangle("line", -8, -5, 16, 10)
      g.pop()
    elseif shape == 2 then
      g.line(x, y, x + 20, y + i % 41 - 20)
    elseif shape == 3 then
      g.setColor(1, 1, 1)
      g.draw(sprite, x, y, 0, 24 / sprite:getWidth())
    elseif shape == 4 then
      g.print((i + frame) % 1000, x, y)
    else
      g.polygon("fill", x, y - 9, x + 9, y - 2, x + 5, y + 8, x - 5, y + 8, x - 9, y - 2)
    end
  end
end
