{ A maze chase: four ghosts with their own targets scatter, hunt and flee while the player eats dots. }
program GhostChase;
{$I ../port.inc}
const
  MazeW = 19;
  MazeH = 13;
  Plan: array[0..MazeH - 1] of string[MazeW] = (
    '###################',
    '#o.......#.......o#',
    '#.##.###.#.###.##.#',
    '#.................#',
    '#.##.#.#####.#.##.#',
    '#....#...#...#....#',
    '####.###...###.####',
    '#....#...#...#....#',
    '#.##.#.#####.#.##.#',
    '#......o...o......#',
    '#.##.###.#.###.##.#',
    '#........#........#',
    '###################');
type
  TDir = (Up, Left, Down, Right);
  TDirs = set of TDir;
  TMood = (Scatter, Hunt, Afraid, Eaten);
  TName = (Red, Pink, Blue, Orange);
  TMover = record
    X, Y: integer;
    Dir: TDir;
  end;
  TGhost = record
    Body: TMover;
    Mood: TMood;
    CornerX, CornerY: integer;
  end;
const
  StepX: array[TDir] of integer = (0, -1, 0, 1);
  StepY: array[TDir] of integer = (-1, 0, 1, 0);
  Opposite: array[TDir] of TDir = (Down, Right, Up, Left);
var
  Maze: array[0..MazeH - 1, 0..MazeW - 1] of char;
  Ghosts: array[TName] of TGhost;
  Player: TMover;
  Wish: TDir;
  G: TName;
  Score, Caught, Fright, Frame, Row, Col: integer;

function OnGrid(const M: TMover): boolean;
begin
  OnGrid := (M.X mod 8 = 0) and (M.Y mod 8 = 0);
end;

function Exits(const M: TMover): TDirs;
var
  D: TDir;
begin
  Result := [];
  for D := Up to Right do
    if Maze[M.Y div 8 + StepY[D], M.X div 8 + StepX[D]] <> '#' then Result := Result + [D];
end;

procedure Advance(var M: TMover; Speed: integer);
begin
  M.X := M.X + StepX[M.Dir] * Speed;
  M.Y := M.Y + StepY[M.Dir] * Speed;
end;

procedure MovePlayer;
var
  Open: TDirs;
  Who: TName;
begin
  if OnGrid(Player) then
  begin
    Row := Player.Y div 8;
    Col := Player.X div 8;
    if Maze[Row, Col] = '.' then Score := Score + 10;
    if Maze[Row, Col] = 'o' then
    begin
      Fright := 30;
      for Who := Red to Orange do
        if Ghosts[Who].Mood <> Eaten then Ghosts[Who].Mood := Afraid;
    end;
    Maze[Row, Col] := ' ';
    Open := Exits(Player) - [Opposite[Player.Dir]];
    while not (Wish in Open) do
      if Wish = Right then Wish := Up else Wish := succ(Wish);
    Player.Dir := Wish;
  end;
  Advance(Player, 4);
end;

procedure PickTarget(Who: TName; var TX, TY: integer);
begin
  with Ghosts[Who] do
  begin
    TX := Player.X div 8;
    TY := Player.Y div 8;
    if Mood = Eaten then
    begin
      TX := 9;
      TY := 6;
    end
    else if (Mood = Scatter) or ((Who = Orange) and (abs(Body.X - Player.X) + abs(Body.Y - Player.Y) < 40)) then
    begin
      TX := CornerX;
      TY := CornerY;
    end
    else if Who = Pink then
    begin
      TX := TX + 4 * StepX[Player.Dir];
      TY := TY + 4 * StepY[Player.Dir];
    end
    else if Who = Blue then
    begin
      TX := 2 * TX - Ghosts[Red].Body.X div 8;
      TY := 2 * TY - Ghosts[Red].Body.Y div 8;
    end;
  end;
end;

procedure ChooseWay(Who: TName);
var
  Open: TDirs;
  D: TDir;
  TX, TY, Cost, Best: integer;
begin
  PickTarget(Who, TX, TY);
  with Ghosts[Who] do
  begin
    Open := Exits(Body) - [Opposite[Body.Dir]];
    Best := 30000;
    for D := Up to Right do
      if D in Open then
      begin
        Cost := sqr(Body.X div 8 + StepX[D] - TX) + sqr(Body.Y div 8 + StepY[D] - TY);
        if Mood = Afraid then Cost := -Cost;
        if Cost < Best then
        begin
          Best := Cost;
          Body.Dir := D;
        end;
      end;
  end;
end;

procedure MoveGhost(Who: TName);
begin
  with Ghosts[Who] do
  begin
    if (Mood = Eaten) and (Body.X = 72) and (Body.Y = 48) then Mood := Hunt;
    if (Mood in [Scatter, Hunt]) or ((Mood = Afraid) and (Fright = 0)) then
      if Frame mod 64 < 16 then Mood := Scatter else Mood := Hunt;
    if OnGrid(Body) then ChooseWay(Who);
    if (Mood <> Afraid) or odd(Frame) then Advance(Body, 2);
    if (abs(Body.X - Player.X) < 6) and (abs(Body.Y - Player.Y) < 6) then
      case Mood of
        Afraid:
          begin
            Mood := Eaten;
            Score := Score + 200;
          end;
        Scatter, Hunt: Caught := Caught + 1;
      end;
  end;
end;

begin
  for Row := 0 to MazeH - 1 do
    for Col := 0 to MazeW - 1 do Maze[Row, Col] := Plan[Row][Col + 1];
  for G := Red to Orange do
    with Ghosts[G] do
    begin
      Body.X := 8 * (2 + 4 * ord(G) + Rand mod 4);
      Body.Y := 24;
      CornerX := (ord(G) mod 2) * (MazeW - 1);
      CornerY := (ord(G) div 2) * (MazeH - 1);
    end;
  Player.X := 72;
  Player.Y := 72;
  for Frame := 1 to 160 do
  begin
    Wish := TDir(Rand mod 4);
    StartCount;
    if Fright > 0 then Fright := Fright - 1;
    MovePlayer;
    for G := Red to Orange do MoveGhost(G);
    StopCount;
    for G := Red to Orange do
    begin
      Mix(Ghosts[G].Body.X);
      Mix(Ghosts[G].Body.Y + ord(Ghosts[G].Mood));
    end;
    MixWord(Score + Caught);
  end;
  Finish;
end.
