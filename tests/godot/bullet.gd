extends Area2D

var speed := 0.0


func _ready() -> void:
	body_entered.connect(queue_free.unbind(1))


func _physics_process(delta: float) -> void:
	position.x += speed * delta
	if absf(position.x) > 1000:
		queue_free()
