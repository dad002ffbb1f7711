program Methods;
type
  TBall = record
  strict private
    Secret: byte;
  public
    X: byte;
    procedure Step;
    procedure Missing;
    procedure Put(N: byte);
    class procedure Reset; static;
    property Shown: byte read X;
    property Moved: byte read X write Put;
    property Wrong: word read X;
  end;

procedure TBall.Step; begin inherited Step end;
procedure TBall.Put(N: byte); begin X := N end;
procedure TBall.Extra; begin end;
procedure TOther.Step; begin end;
class procedure TBall.Reset; begin X := 0 end;

var
  Ball: TBall;
  Action: procedure;
begin
  Ball.Secret := 1;
  Ball.Stop;
  TBall.Step;
  Ball.Shown := 2;
  inc(Ball.Moved);
  Action := @Ball.Step;
  Ball := Ball + Ball;
end.
